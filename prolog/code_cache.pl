:- module(code_cache, [use_code_cache/2]).

/** <module> Compiled code, kept between runs

Compiling Gramend and the libraries it uses takes longer than most parses. This
keeps each module as a `.qlf` file in a folder of the user's, with a seal beside
it: a hash of the compiled bytes and of what they were made from. A file whose
seal does not match is compiled again. Both are renamed into place, so several
processes can share the folder. This file uses no library, as it loads first.
*/

:- dynamic cache/2.
:- multifile user:prolog_load_file/2.

%!  use_code_cache(+Folder:text, +Key) is det.
%
%   From now on, load modules through Folder. Key must change whenever any of
%   Gramend's Prolog sources does.

use_code_cache(Folder, Key) :-
    retractall(cache(_, _)),
    assertz(cache(Folder, Key)).

user:prolog_load_file(Module:Spec, Options) :-
    cache(Folder, Key),
    memberchk(must_be_module(true), Options),
    \+ memberchk(through_cache(true), Options),
    absolute_file_name(Spec, Source, [extensions([pl]), access(read), file_errors(fail)]),
    \+ source_file(Source),
    source_version(Source, Key, Version),
    current_prolog_flag(version, Prolog),
    current_prolog_flag(home, Home),
    variant_sha1(Source-Prolog-Home, Name),
    atomic_list_concat([Folder, /, Name], Base),
    load_through(Base, Version, Module:Source, [through_cache(true)|Options]).

% Fails for a user's own files, which are never cached.
source_version(Source, Key, Version) :-
    module_property(code_cache, file(Here)),
    file_directory_name(Here, Root),
    current_prolog_flag(home, Home),
    (   sub_atom(Source, 0, _, _, Root)
    ->  Version = Key
    ;   sub_atom(Source, 0, _, _, Home),
        time_file(Source, Version)
    ).

load_through(Base, Version, Module:Source, Options) :-
    file_name_extension(Base, qlf, Compiled),
    file_name_extension(Base, seal, SealFile),
    (   file_bytes(SealFile, Seal),
        seal(Compiled, Version, Seal)
    ->  load_files(Module:Compiled, Options)
    ;   current_prolog_flag(pid, Process),
        thread_self(Thread),
        thread_property(Thread, id(Id)),
        atomic_list_concat([Base, Process, Id, tmp], '.', Draft),
        (   compile_cleanly(Module:Source, Draft, Options)
        ->  catch(publish(Draft, Version, Compiled, SealFile), error(_, _), true)
        ;   catch(delete_file(Draft), error(_, _), true),
            load_files(Module:Source, Options)
        )
    ).

% Code that loads with complaints is not kept, or they would be heard only once.
compile_cleanly(Source, Draft, Options) :-
    complaints(Before),
    compiling_to(Draft, Options, Compiling),
    catch(load_files(Source, Compiling), error(_, _), fail),
    complaints(Before).

% qcompile/1 can only write beside the source. This is its own option for naming
% the output, which check/0 does not know. Without it nothing would be cached.
compiling_to(File, Options, ['$qlf'(File)|Options]).

complaints(Errors-Warnings) :-
    statistics(errors, Errors),
    statistics(warnings, Warnings).

publish(Draft, Version, Compiled, SealFile) :-
    seal(Draft, Version, Seal),
    rename_file(Draft, Compiled),
    setup_call_cleanup(open(Draft, write, Out, [encoding(octet)]), write(Out, Seal), close(Out)),
    rename_file(Draft, SealFile).

seal(Compiled, Version, Seal) :-
    file_bytes(Compiled, Bytes),
    variant_sha1(Version-Bytes, Hash),
    atom_string(Hash, Seal).

file_bytes(File, Bytes) :-
    catch(setup_call_cleanup(open(File, read, In, [type(binary)]),
                             read_string(In, _, Bytes),
                             close(In)),
          error(_, _),
          fail).
