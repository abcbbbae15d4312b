package token_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"hybridseg/segment/token"
)

var kindMarks = map[token.Kind]string{
	token.Number: "n:", token.Contraction: "c:", token.Possessive: "s:", token.Hashtag: "tag:", token.Cashtag: "cash:",
	token.Handle: "at:", token.Link: "link:", token.Emoji: "emoji:", token.Emoticon: "face:", token.Punct: "p:",
}

func describe(text string) string {
	var parts []string
	for _, t := range token.Append(nil, text) {
		parts = append(parts, kindMarks[t.Kind]+t.In(text))
	}
	return strings.Join(parts, " ")
}

var examples = []struct{ text, want string }{
	{"", ""},
	{"Next stop:Port Verrin, then guest:Dara Quill", "Next stop p:: Port Verrin p:, then guest p:: Dara Quill"},
	{"now:Oslo =Paris ;Dublin", "now p:: Oslo p:= Paris p:; Dublin"},
	{"so good :P :-))) ;) <3 ^_^", "so good face::P face::-))) face:;) face:<3 face:^_^"},
	{"what a save!!!@demo_keeper", "what a save p:!!! at:@demo_keeper"},
	{"@ana@social.example and @bo.bsky.social.", "at:@ana@social.example and at:@bo.bsky.social p:."},
	{"write to ana@example.org", "write to link:ana@example.org"},
	{"(see https://t.co/x1?a=b). www.example.de pic.twitter.com/Ab1", "p:( see link:https://t.co/x1?a=b p:) p:. link:www.example.de link:pic.twitter.com/Ab1"},
	{"Zentrovia.xyz, Quill.shop/Spring and my-Lisbon-trip.news now", "link:Zentrovia.xyz p:, link:Quill.shop/Spring and link:my-Lisbon-trip.news now"},
	{"in Lisbon.Madrid is next.it was on Giornale.it", "in Lisbon p:. Madrid is next p:. it was on link:Giornale.it"},
	{"Zürich.ch Quill[.]com:80/A Quill.dev?ref=Ana Ana.Quill@mail.de", "link:Zürich.ch link:Quill[.]com:80/A link:Quill.dev?ref=Ana link:Ana.Quill@mail.de"},
	{"Lisbonhttps://t.co/A #Oslohttp://a.b/C Parispic.twitter.com/D", "Lisbon link:https://t.co/A tag:#Oslo link:http://a.b/C Paris link:pic.twitter.com/D"},
	{"Lisbon.pic.twitter.com/D Port-Verrinhttps://t.co/A", "Lisbon p:. link:pic.twitter.com/D Port Verrin link:https://t.co/A"},
	{"https://a.org/São_Paulo at://did:plc:x/Ab https://t.co/A東京", "link:https://a.org/São_Paulo link:at://did:plc:x/Ab link:https://t.co/A 東京"},
	{"https://www. Quill.example/wor ld/Port-Verrin Lisbon", "link:https://www. Quill.example/wor ld/Port-Verrin Lisbon"},
	{"https : //t.co/Ab http:// Quill.zz/A https:// Lisbon", "link:https : //t.co/Ab link:http:// Quill.zz/A link:https:// Lisbon"},
	{"a.com/news/\nPort-Verrin-shut a.com/b Arsenal/Chelsea a.com/ Jay-Z", "link:a.com/news/\nPort-Verrin-shut link:a.com/b Arsenal p:/ Chelsea link:a.com/ Jay Z"},
	{"@mark.example.dev @ana-quill.bsky.social @a.b-c@d-e.zz @bo.Lisbon @bo-Oslo", "at:@mark.example.dev at:@ana-quill.bsky.social at:@a.b-c@d-e.zz at:@bo p:. Lisbon at:@bo p:- Oslo"},
	{":Blobcat: :a_1::Party: at 10:30:15 to:Oslo: now", "emoji::Blobcat: emoji::a_1: emoji::Party: at n:10:30:15 to p:: Oslo p:: now"},
	{"草www www. Oslo www. Quill.zz", "草 www www p:. Oslo link:www. Quill.zz"},
	{"It ended.Then we left", "It ended p:. Then we left"},
	{"#NewZealand#1 ##go_team $ACME $250", "tag:#NewZealand p:# n:1 p:# tag:#go_team cash:$ACME p:$ n:250"},
	{"We won't, they don’t", "We c:won't p:, they c:don’t"},
	{"O'Neill’s dog 's 'sure'", "O'Neill s:’s dog s:'s p:' sure p:'"},
	{"2-1 at 10:30, 1,000.50 fans on 3DS", "n:2-1 at n:10:30 p:, n:1,000.50 fans on 3DS"},
	{"the U.S. and St. Louis. AT&T Tom&Jerry", "the U.S. and St Louis p:. AT&T Tom & Jerry"},
	{"Dr . Quill and J . Voskane left . I . Then", "Dr Quill and J Voskane left p:. I p:. Then"},
	{"anti-Verrin - no", "anti Verrin p:- no"},
	{"go🇳🇿🇧🇷👍🏽👨‍👩‍👧❤️Lisbon", "go emoji:🇳🇿 emoji:🇧🇷 emoji:👍🏽 emoji:👨‍👩‍👧 emoji:❤️ Lisbon"},
	{"मुंबई में बारिश। சென்னை കൊച്ചിയില്\u200d", "मुंबई में बारिश p:। சென்னை കൊച്ചിയില്\u200d"},
	{"新しいiPhoneを買った", "新しい iPhone を買った"},
	{"Sa\u0303o\u00a0Paulo\u200b!", "Sa\u0303o Paulo p:!"},
}

func TestAppend(t *testing.T) {
	for _, example := range examples {
		if got := describe(example.text); got != example.want {
			t.Errorf("%q:\n got %s\nwant %s", example.text, got, example.want)
		}
	}
}

func TestGaps(t *testing.T) {
	want := []token.Gap{token.NewLine, token.Hyphen, token.Touching, token.Space, token.Stop, token.NewLine}
	for i, got := range token.Append(nil, "Jay-Z, Dr. Who \n ok") {
		if got.Gap != want[i] {
			t.Errorf("token %d has gap %d, want %d", i, got.Gap, want[i])
		}
	}
}

func TestFold(t *testing.T) {
	for text, want := range map[string]string{
		"São Paulo": "sao paulo", "Sa\u0303o": "sao", "ŁÓDŹ": "lodz", "İstanbul": "istanbul", "Straße": "strasse",
		"won’t": "won't", "ＮＡＳＡ": "nasa", "𝐋𝐢𝐬𝐛𝐨𝐧": "lisbon", "ʟɪꜱʙᴏɴ": "lisbon",
		"मुंबई": "मुंबई", "சென்னை": "சென்னை", "കൊച്ചി": "കൊച്ചി", "Йошкар": "йошкар", "ガンダム": "ガンダム", "서울": "서울",
	} {
		if got := token.Fold(text); got != want {
			t.Errorf("Fold(%q) = %q, want %q", text, got, want)
		}
	}
}

// FuzzAppend checks that tokens are in order, on whole characters, and leave out no letter.
func FuzzAppend(f *testing.F) {
	for _, example := range examples {
		f.Add(example.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		at := 0
		for _, tok := range token.Append(nil, text) {
			if int(tok.Start) < at || tok.End <= tok.Start || int(tok.End) > len(text) {
				t.Fatalf("token %+v after offset %d", tok, at)
			}
			if utf8.ValidString(text) && !utf8.ValidString(tok.In(text)) {
				t.Fatalf("token %+v splits a character", tok)
			}
			if strings.ContainsFunc(text[at:tok.Start], unicode.IsLetter) {
				t.Fatalf("lost %q", text[at:tok.Start])
			}
			if key := token.Key(tok.In(text), tok.Kind); utf8.ValidString(text) && !utf8.ValidString(key) {
				t.Fatalf("key %q", key)
			}
			at = int(tok.End)
		}
		if strings.ContainsFunc(text[at:], unicode.IsLetter) {
			t.Fatalf("lost %q", text[at:])
		}
	})
}

// BenchmarkGrowth reports how much longer a byte takes in a text a hundred times as long, for
// texts that invite backtracking. Linear time gives about 1.
func BenchmarkGrowth(b *testing.B) {
	for _, unit := range []string{"!", "a_", "a.", "a.b", "a@", "@a.", "1.", "1.1a", "#", "#1_", ":", ":)", "a'", "a&bcd", "http:.", "a.com/ ", "http://a /a-", ":a", "www ", "a-", "\u0301", "👩\u200d"} {
		b.Run(unit, func(b *testing.B) {
			short, long := strings.Repeat(unit, 1_000), strings.Repeat(unit, 100_000)
			tokens := token.Append(nil, long)
			for range b.N * 100 {
				tokens = token.Append(tokens[:0], short)
			}
			base := b.Elapsed()
			for range b.N {
				tokens = token.Append(tokens[:0], long)
			}
			b.ReportMetric(float64(b.Elapsed()-base)/float64(base), "growth")
		})
	}
}
