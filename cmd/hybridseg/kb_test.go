package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const smallWikidata = `{"id":"Q901","labels":{"fr":{"value":"Port-Verrine"}},"descriptions":{"en":{"value":"town in Zentrovia"}},"sitelinks":{"enwiki":{"title":"Port Verrin"}}}`

func TestABuiltKnowledgeBaseGivesTheLinks(t *testing.T) {
	kb := filepath.Join(t.TempDir(), "own.kb")
	invoke(t, "", "kb", "build", inputFile(t, "items.json", smallWikidata), "--out", kb).expect(t, 0, "1 of 1 article of en.wikipedia")

	names := inputFile(t, "names.csv", "name,type,id\nAcme,company,crm-7\n")
	out := invoke(t, "Acme is moving from London to Port Verrin\n", "tag", "-", "--json", "--format=text", "--kb", kb, "--names", names).expect(t, 0).out
	for _, want := range []string{`"id":"crm-7"`, `"wikipedia":"Port Verrin","wikidata":"Q901","description":"town in Zentrovia"`} {
		if !strings.Contains(out, want) || strings.Count(out, `"wikipedia"`) != 1 {
			t.Errorf("no %s, or another link, in %s", want, out)
		}
	}
	if out := invoke(t, "", "kb", "show", "--kb", kb, "--lang", "fr", "port", "verrine").expect(t, 0).out; !strings.Contains(out, "Port Verrin  place  Q901") {
		t.Error(out)
	}
}

func TestAFailedBuildOfAKnowledgeBaseLosesNothing(t *testing.T) {
	out, dump := inputFile(t, "own.kb", "the old one"), inputFile(t, "items.json", smallWikidata[:60])
	invoke(t, "", "kb", "build", dump, "--out", out).expect(t, 1, "items.json: line 1: not one whole item")
	invoke(t, "", "kb", "build", dump, "--out", dump).expect(t, 2, "also an input")
	invoke(t, "", "kb", "build", dump, "--out", out, "--things", "0").expect(t, 2, "choose from 1")
	invoke(t, "hello\n", "tag", "-", "--format=text", "--kb", out).expect(t, 1, "not a hybridseg knowledge base")
	if old, _ := os.ReadFile(out); string(old) != "the old one" {
		t.Errorf("--out holds %q", old)
	}
}
