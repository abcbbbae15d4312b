package main

type lexiconCommand struct {
	Build lexiconBuildCommand `cmd:"" help:"Make a lexicon from a MediaWiki XML dump in any language."`
	Show  lexiconShowCommand  `cmd:"" help:"Print what the lexicon knows of a word, phrase or hashtag."`
}
