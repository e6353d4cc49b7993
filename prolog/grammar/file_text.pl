:- module(grammar_file_text, [file_text/3]).

/** <module> A grammar file's characters
*/

%!  file_text(+File, +Encoding, -Text:string) is det.
%
%   A stray byte becomes U+FFFD, which the readers refuse outside comments.

file_text(File, Encoding, Text) :-
    setup_call_cleanup(
        asserta(user:thread_message_hook(io_warning(_, _), warning, _), Hook),
        setup_call_cleanup(open(File, read, Stream, [encoding(Encoding), bom(true)]),
                           read_string(Stream, _, Text),
                           close(Stream)),
        erase(Hook)).
