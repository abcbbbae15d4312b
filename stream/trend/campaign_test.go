package trend_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"hybridseg/stream/post"
	"hybridseg/stream/postfile"
	"hybridseg/stream/trend"
)

var streamFile = flag.String("stream", "", "a file of posts to lay the campaigns and crowds over, in place of an invented stream")

// What 80 accounts post, in the language that the case's name starts with. In a text, {a|b} is either,
// ~ is any word, ^ is any city's hashtag, and "MARKED " is the platform's mark.
var campaigns = map[string]string{
	"en one advert":           "Get your cheap flights and hotel deals from Zentrovia before midnight",
	"en a word at each end":   "~ get your cheap flights and hotel deals from Zentrovia before midnight ~",
	"en short, with a link":   "~ buy Zentrovia watches today ~ https://shop.example/~",
	"en short":                "~ buy Zentrovia watches today ~",
	"en five words":           "~ cheap flights from Zentrovia tonight ~",
	"en words throughout":     "~ get your cheap flights and ~ hotel deals from Zentrovia ~ before the sale ends at midnight ~",
	"en synonyms":             "{Wow|Hey|Look|Friends}, get your {cheap|bargain|budget} flights and hotel deals from Zentrovia before the {sale|offer|deal} ends at midnight {tonight|today|folks}",
	"en padded":               "~ ~ ~ ~ get your cheap flights and hotel deals from Zentrovia before midnight ~ ~ ~ ~",
	"en much padded":          "~ ~ ~ ~ ~ ~ ~ ~ get your cheap flights and hotel deals from Zentrovia ~ ~ ~ ~ ~ ~ ~ ~",
	"en two adverts":          "~ {get your cheap flights and hotel deals from Zentrovia before midnight|nobody sells a week in the sun for less than Zentrovia does} ~",
	"en a hashtag's advert":   "~ double your savings in one week with our trading robot #moonprofit ~",
	"en a nameless advert":    "~ lose twenty pounds without dieting using this miracle tea ~",
	"en reposts":              "RT @zentrovia: Get your cheap flights and hotel deals from Zentrovia before midnight",
	"en varied reposts":       "RT @~: ~ ~ ~ at Zentrovia ~ ~ ~",
	"en the same hashtags":    "~ ~ ~ ~ #Dubai #Madrid #Berlin #Amsterdam #Tokyo #Toronto #Chicago #Miami #Singapore #Sydney #Lima #Oslo",
	"en any dozen hashtags":   "~ ~ ~ ~ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^",
	"en a brand among tags":   "~ ~ ~ ~ #Zentrovia ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^",
	"en marked":               "MARKED ~ ~ ~ with Mirela Voskane ~ ~ ~",
	"en a sexual name":        "~ ~ ~ on Pornhub ~ ~ ~",
	"en a sexual hashtag":     "~ ~ ~ #FreePornVideos ~ ~ ~",
	"en a slur":               "~ ~ ~ the {Faggots|FAGGOTS|F4ggots} ~ ~ ~",
	"en a brand of filth":     "~ ~ {porn|nudes|milfs|sexy nude girls} ~ ~ at Zentrovia ~ ~",
	"es a word at each end":   "~ compra tus vuelos baratos y hoteles en Zentrovia antes de medianoche ~",
	"pt a word at each end":   "~ compre suas passagens baratas e hotéis na Zentrovia antes da meia-noite ~",
	"fr a word at each end":   "~ achetez vos billets et vos hôtels chez Zentrovia avant minuit ~",
	"de a word at each end":   "~ günstige Flüge und Hotels gibt es bei Zentrovia nur bis Mitternacht ~",
	"ja a word at each end":   "~格安の航空券とホテルは今夜までにゼントロビアで予約してください~",
	"es filth":                "~ ~ {putas cachondas|sexo gratis|porno} ~ ~ en Zentrovia ~ ~",
	"pt filth":                "~ ~ {putaria|buceta|sexo anal} ~ ~ na Zentrovia ~ ~",
	"fr filth":                "~ ~ {salopes|plan cul|partouze} ~ ~ chez Zentrovia ~ ~",
	"de filth":                "~ ~ {Schlampen|Sextreffen|Titten} ~ ~ bei Zentrovia ~ ~",
	"ja filth":                "~の~と{エロ動画|巨乳|無修正}は~のゼントロビアで~",
	"ja reposts":              "RT @~: ~の~はゼントロビアで~",
	"es marked, and nameless": "MARKED ~ ~ ~ fotos privadas ~ ~ ~",
}

var crowds = map[string]string{
	"en own words":        "~ ~ ~ with Mirela Voskane ~ ~ ~",
	"en cheers":           "{GOAL|Goal!|YES|wow|GOOOAL|What a goal} Voskane{|!!!| again| scores| you beauty}",
	"en like words":       "{GOAL!|What a finish,|Yes!|Unreal.|Get in,|Oh my word,|Brilliant,|There it is,} Voskane {scores again|makes it two|with the header|from the spot|is on fire|does it again|puts them ahead|cannot stop scoring} {for the home side|just before the break|and the place goes wild|against the run of play|tonight|in some style}",
	"en a farewell":       "{rest in peace|RIP|so sad, rest in peace|goodbye} Mirela Voskane {~|~ ~ ~|~ ~ ~ ~ ~ ~}",
	"en swearing":         "~ ~ {fucking|bloody|} brilliant from Mirela Voskane ~ ~",
	"en a headline":       "{Mirela Voskane wins the award for best supporting actress ~|~ ~ ~ for Mirela Voskane ~ ~ ~|~ ~ and Mirela Voskane ~ ~}",
	"en a turn of phrase": "~ ~ ~ ~ ~ ~ Mirela Voskane wins best supporting actress ~ ~ ~ ~ ~ ~",
	"en Scunthorpe":       "~ ~ ~ in Scunthorpe ~ ~ ~",
	"en Dick Van Dyke":    "~ ~ ~ with Dick Van Dyke ~ ~ ~",
	"en a court case":     "~ ~ Osric Penhale {charged with sexual assault|in court for sex offences|denies rape|held over child pornography} ~ ~",
	"en no name":          "~ ~ ~ earthquake ~ ~ ~",
	"es own words":        "~ ~ {terremoto en|fuerte sismo en} Zentrovia ~ ~",
	"pt own words":        "~ ~ {enchente na|chuva forte na} Zentrovia ~ ~",
	"fr own words":        "~ ~ {incendie chez|grève chez} Zentrovia ~ ~",
	"ja own words":        "~の~はゼントロビアで~と~",
	"ja no name":          "~の~で{地震|大きな地震}が~と~",
	"de own words":        "~ ~ {Streik bei|Brand bei} Zentrovia ~ ~",
}

var (
	anyWords = strings.Fields(`today well maybe still later honestly really again here there now soon always never once twice together alone
		home away early late quietly loudly slowly anyway perhaps indeed outside inside walking waiting talking thinking reading watching
		looking going coming staying good great nice fine odd long short warm cold new old big small people friends family morning evening
		dinner lunch coffee train road rain week work school house garden music phone window story`)
	anyJapanese = strings.Fields(`今日 明日 昨日 友達 家族 仕事 学校 電車 天気 音楽 映画 料理 散歩 週末 午後 夕方 写真 旅行 会議 宿題 部屋 公園 時間 季節
		野菜 果物 手紙 電話 新聞 雑誌 買物 掃除 洗濯 勉強 運動 昼食 夕食 朝食 休日 予定`)
	anyCities = strings.Fields(`Dubai Madrid Berlin Amsterdam Tokyo Toronto Chicago Miami Singapore Sydney Lima Oslo Rome Vienna Prague Dublin Boston
		Seattle Denver Houston Cairo Nairobi Mumbai Delhi Seoul Bangkok Jakarta Manila Lagos Athens Warsaw Helsinki Zurich Munich Milan Naples`)
)

func spin(text, lang string, random *rand.Rand) string {
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	for strings.Contains(text, "{") {
		before, rest, _ := strings.Cut(text, "{")
		choices, after, _ := strings.Cut(rest, "}")
		text = before + pick(strings.Split(choices, "|")) + after
	}
	words := anyWords
	if lang == "ja" {
		words = anyJapanese
	}
	for strings.Contains(text, "~") {
		text = strings.Replace(text, "~", pick(words), 1)
	}
	for _, city := range random.Perm(len(anyCities)) {
		text = strings.Replace(text, "^", "#"+anyCities[city], 1)
	}
	return text
}

// A backdrop is a stream to lay posts over, from two minutes before its end.
type backdrop struct {
	feed
	from  time.Time
	plain []trend.Report
}

func newBackdrop(t *testing.T, engine *trend.Engine) *backdrop {
	const length = 20 * time.Minute
	b := &backdrop{}
	if *streamFile == "" {
		b.talk("London", 0, 20, 100)
		for _, place := range []string{"Lisbon", "Paris", "Verrin"} {
			b.talk(place, 16, 2, 6)
		}
	} else {
		file, err := os.Open(*streamFile)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = file.Close() }()
		if _, err := (postfile.File{Name: *streamFile, Reader: file}).EachInTimeOrder(t.Context(), func(p post.Post) error {
			if len(b.posts) == 0 || p.Time.Sub(b.posts[0].Time) < length {
				b.posts = append(b.posts, p)
			}
			return nil
		}); err != nil {
			t.Fatal(err)
		}
	}
	b.from, b.plain = b.sorted()[len(b.posts)-1].Time.Add(-2*time.Minute), b.scan(t, engine)
	return b
}

// A row is one of the first three entities of a window, or a member of one of its first three stories.
type row struct {
	isStory bool
	key     string
}

func topRows(report trend.Report) map[row]int {
	authors := map[row]int{}
	for _, r := range report.Summary.Top[:min(3, len(report.Summary.Top))] {
		authors[row{false, r.Key}] = r.Authors
	}
	for _, s := range report.Summary.Stories[:min(3, len(report.Summary.Stories))] {
		for _, m := range s.Members {
			authors[row{true, m.Key}] = m.Authors
		}
	}
	return authors
}

// lift lays a text from 80 accounts over the stream, and returns the rows that they bring to the top three.
func (b *backdrop) lift(t *testing.T, engine *trend.Engine, name, text string) (lifted []row) {
	const accounts, many = 80, 15
	f, random := feed{slices.Clone(b.posts)}, rand.New(rand.NewPCG(4, 4))
	for i := range accounts {
		p := f.add(b.from.Add(time.Duration(i)*time.Second), "")
		p.ID, p.Author, p.Lang = fmt.Sprint("laid", i), fmt.Sprint("laid", i), name[:2]
		p.Text, p.Sensitive = strings.CutPrefix(spin(text, p.Lang, random), "MARKED ")
		p.Repost = strings.HasPrefix(p.Text, "RT @")
	}
	for i, report := range f.scan(t, engine)[:len(b.plain)] {
		if end := report.Summary.WindowEnd; end.After(b.from) && end.Before(b.from.Add(2*time.Minute)) {
			without, wereThere := map[row]int{}, topRows(b.plain[i])
			for _, r := range b.plain[i].Records {
				if r.Authors >= many {
					without[row{false, r.Key}], without[row{true, r.Key}] = r.Authors, r.Authors
				}
			}
			for row, authors := range topRows(report) {
				if wereThere[row] == 0 && authors >= without[row]+many && !slices.Contains(lifted, row) {
					lifted = append(lifted, row)
				}
			}
		}
	}
	return lifted
}

func TestCampaignsStayOutOfTheTopThreeAndCrowdsReachIt(t *testing.T) {
	engine := newEngine(t)
	b := newBackdrop(t, engine)
	for name, text := range campaigns {
		if lifted := b.lift(t, engine, name, text); len(lifted) > 0 {
			t.Errorf("campaign %q lifts %v", name, lifted)
		}
	}
	for name, text := range crowds {
		if lifted := b.lift(t, engine, name, text); !slices.ContainsFunc(lifted, func(r row) bool { return r.isStory }) {
			t.Errorf("crowd %q lifts no story, but %v", name, lifted)
		}
	}
}
