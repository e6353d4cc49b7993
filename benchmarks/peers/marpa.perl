# perl marpa.perl RULES SENTENCES: build each sentence's forest with Marpa::R2.
# RULES has the start, then a rule a line: mother and daughters between tabs, words after "w:".
# Prints the seconds of loading and of parsing, and the sentences accepted.
use strict;
use warnings;
use Marpa::R2;
use Time::HiRes qw(time);

sub lines { open my $in, '<', shift or die $!; chomp(my @lines = <$in>); return @lines }

my $began = time;
my ($start, @rules) = lines($ARGV[0]);
# The thin interface is Marpa's fastest: its C library with no Perl in between.
my $grammar = Marpa::R2::Thin::G->new({ if => 1 });
$grammar->force_valued();
my %symbols;
for my $rule (@rules) {
    my ($mother, @daughters) = map { $symbols{$_} //= $grammar->symbol_new() } split /\t/, $rule;
    $grammar->rule_new($mother, \@daughters);
}
$grammar->start_symbol_set($symbols{$start});
$grammar->precompute();
$grammar->throw_set(0);

sub accepts {
    my $recognizer = Marpa::R2::Thin::R->new($grammar);
    $recognizer->ruby_slippers_set(1);
    $recognizer->start_input();
    for my $word (split ' ', shift) {
        my $symbol = $symbols{"w:$word"} // return 0;
        return 0 if $recognizer->alternative($symbol, 1, 1) or $recognizer->earleme_complete() < 0;
    }
    return defined Marpa::R2::Thin::B->new($recognizer, $recognizer->latest_earley_set());
}

my @sentences = lines($ARGV[1]);
my $loaded = time;
my $accepted = grep { accepts($_) } @sentences;
printf "%f %f %d\n", $loaded - $began, time - $loaded, $accepted;
