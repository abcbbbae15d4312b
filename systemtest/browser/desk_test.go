//go:build unix

package browser

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"hybridseg/systemtest/testenv"
)

// A desk is a consumer with its servers, and the browsers that show its page.
type desk struct {
	*testing.T
	kafka, redis *testenv.Server
	listen       string
	consumer     *testenv.Process
	browsers     []*browser
	now          time.Time // the minute that new posts are dated in, however long the test takes
	posts        int
	random       *rand.Rand
}

const (
	markup = "<img>"
	singer = "Dara Quill"
	places = "#bursting [data-type=location] .name"
)

func newDesk(t *testing.T) *desk {
	testenv.Real(t)
	if os.Getenv("HYBRIDSEG_TEST_AXE") == "" {
		t.Skip("needs HYBRIDSEG_TEST_AXE, and browsers")
	}
	d := &desk{T: t, kafka: testenv.NewServer(t, "kafka"), redis: testenv.NewServer(t, "redis"), listen: testenv.Loopback(testenv.FreePort(t))}
	d.random = rand.New(rand.NewPCG(1, 2))
	firefox, chromium := startFirefox(t), startChromium(t)
	d.kafka.Start(t)
	d.redis.Start(t)
	names := filepath.Join(t.TempDir(), "names.csv") // so that no rank rests on the model
	testenv.Must(t, os.WriteFile(names, []byte(singer+",person\nZentrovia,product\nLondon,location\nNairobi,location\nTokyo,location\nBuenos Aires,location\n"), 0o600))
	d.run("--brokers", d.kafka.Addr(), "--redis", d.redis.Addr(), "--names", names)
	d.browsers = []*browser{chromium(), firefox()}
	return d
}

func (d *desk) run(flags ...string) {
	d.consumer = testenv.Command{Args: append([]string{"run", "--listen", d.listen, "--input-topic", "posts", "--window", "10m", "--idle", "200ms"}, flags...)}.Start(d)
	d.consumer.WaitForLog("msg=reading")
}

// step does something in both browsers at once, and ends the test if it fails in either.
func (d *desk) step(name string, use func(page)) {
	var both sync.WaitGroup
	for _, b := range d.browsers {
		both.Go(func() {
			d.Run(name+" in "+b.name, func(t *testing.T) {
				if use(page{t, b}); len(b.errors) > 0 {
					t.Errorf("the page threw %q", b.errors)
				}
			})
		})
	}
	if both.Wait(); d.Failed() {
		d.FailNow()
	}
}

var fillers = map[string][]string{
	"en": strings.Fields(`about after again almost always and another because before better both but early enough even every
		finally glad here honestly just late later maybe more never often once only perhaps quite rather really same slowly
		so somehow soon still such then there though together too until very well while yet`),
	"es": strings.Fields(`ahora allí antes aquí así aunque bastante bien casi como cuando demasiado después donde entonces estamos
		hasta juntos luego mejor mientras mucho muy nosotros nunca pero poco porque pronto quizás siempre también todavía ya`),
}

// chatter keeps posts from being taken for copies of one another.
func (d *desk) chatter(lang string) string {
	words := make([]string, 4)
	for i := range words {
		words[i] = fillers[lang][d.random.IntN(len(fillers[lang]))]
	}
	return strings.Join(words, " ")
}

// post returns the line of a post by a new author.
func (d *desk) post(minutesAgo int, lang, text string) string {
	d.posts++
	at := d.now.Add(time.Duration(d.posts)*time.Millisecond - time.Duration(minutesAgo)*time.Minute)
	return fmt.Sprintf(`{"id": "https://social.example/%d", "author_id": "%[1]d", "created_at": %q, "lang": %q, "text": %q}`+"\n",
		d.posts, at.Format(time.RFC3339Nano), lang, text)
}

// talk returns posts by so many authors, each in words of their own.
func (d *desk) talk(minutesAgo, authors int, lang, text string) string {
	var lines strings.Builder
	for range authors {
		lines.WriteString(d.post(minutesAgo, lang, d.chatter(lang)+", "+text+", "+d.chatter(lang)))
	}
	return lines.String()
}

func (d *desk) send(lines ...string) {
	command := testenv.Command{Args: []string{"produce", "--brokers", d.kafka.Addr(), "--input-topic", "posts", "-"}, Stdin: strings.Join(lines, "")}
	if _, log, status := command.Run(d); status != 0 {
		d.Fatal(log)
	}
}

// sendAnHour sends steady talk of London and of a band, a burst that is long over, a silence, and now an advert and three bursts.
func (d *desk) sendAnHour() {
	d.now = time.Now().UTC().Add(-5 * time.Second).Truncate(time.Minute)
	var lines []string
	for ago := 75; ago >= 0; ago-- {
		if ago > 45 || ago < 30 {
			lines = append(lines, d.talk(ago, 6, "en", "in London"), d.talk(ago, 3, "en", "Paper Lantern Riot"))
		}
		if ago == 50 {
			lines = append(lines, d.talk(ago, 40, "en", "in Nairobi"))
		}
	}
	for range 100 {
		lines = append(lines, d.post(0, "en", "Order your Zentrovia today and get a second one free of charge"))
	}
	d.send(append(lines,
		d.talk(0, 60, "en", singer+" "+markup), d.talk(0, 30, "en", "in Tokyo"), d.talk(0, 20, "es", "en Buenos Aires"))...)
}

func TestAnEditorsDay(t *testing.T) {
	d := newDesk(t)
	d.step("before any post", func(p page) {
		p.resize(1400, 900)
		p.open("http://" + d.listen)
		p.sees("pre", "hybridseg produce --brokers "+d.kafka.Addr()+" --input-topic posts .*")
		p.isAccessible("light")
	})
	d.sendAnHour()
	d.step("the present", func(p page) {
		p.sees(".lead h3", ".*"+singer+".*")
		p.sees("#freshness", `Live Updated \d+ seconds? ago\.`)
		p.sees("#cautions", "Provisional: this window is still open.*")
		p.sees(places, `Tokyo\|Buenos Aires`)
		p.sees("#present .name", "London.*Zentrovia.*")
		p.sees(".lead blockquote", ".*"+regexp.QuoteMeta(markup)+".*")
		p.await("document.images.length", "0")
		p.await(`performance.getEntriesByType("resource").filter(r => !r.name.startsWith(location.origin)).length`, "0")
	})
	d.step("a story and the address", openAStory)
	d.step("going back", goBack)
	d.step("filters", filter)
	d.step("trying a post", tryAPost)
	d.step("a phone", useAPhone)
	d.updateUnderTheReadersHands()
	d.deleteAQuote()
	d.outages()
}

func openAStory(p page) {
	p.typeInto(".lead h3 a", enterKey)
	p.await("[location.search, document.activeElement.id]", `\?story=\w+,detail-title`)
	p.reload()
	p.sees("#detail-title", ".*"+singer+".*")
	p.sees("#detail .measures strong", `60 authors\|\d+× usual`)
	p.sees("#detail blockquote", `([^|]*Dara Quill[^|]*\|?){3}`)
	p.await(element("#detail figure a")+".href", `https://social\.example/\d+`)
	p.sees("#detail .languages li", "English60 authors")
	p.isAccessible("light", "dark")
	p.back()
	p.sees("#detail", "")
}

func goBack(p page) {
	p.typeInto("#time input", leftKey+leftKey)
	p.sees("#freshness strong", "Looking back")
	p.sees("#bursting .name", "")
	p.await(element("#time input")+".ariaValueText", `\d+ \w+, \d\d:\d\d: 90 posts`)
	p.press("#time input", 0.55)
	p.release()
	p.sees("#time .reading, #stories p", `.*: no posts\|There were no posts in this window.*`)
	p.back()
	p.sees("#freshness strong", "Live|Not live")

	p.typeInto("#q", "NAIRÓ")
	p.await(element("#found-names a")+".search", `.*q=NAIR%C3%93&.*`) // and not what its first letters found
	p.click("#found-names a")
	p.await("location.search", `\?at=.*&q=NAIR%C3%93&thing=\w+`)
	p.reload()
	p.sees("#detail-title, #detail .measures strong", `Nairobi\|40 authors\|.*usual`)
	p.sees("#detail figure, #detail .unquoted", `(Open on social\.example\|){3}A post's text is held only.*`)
	p.isAccessible("light")
	p.click("h1 a")
	p.sees("#earlier .name", ".*Nairobi.*")
}

func filter(p page) {
	p.set("#type", "location")
	p.sees("#bursting .name, #present .name", `Tokyo\|Buenos Aires\|London`)
	p.set("#lang", "es")
	p.await("location.search", `\?type=location&lang=es`)
	p.reload()
	p.sees("#bursting .name, #present .name", "Buenos Aires")
	p.await(element("#lang")+".selectedOptions[0].text", "Spanish")
	p.click("h1 a")
}

func tryAPost(p page) {
	p.sees("#in-window .pieces:has(.learned)", "why is everyone talking about .*")
	p.set("#post", "tea &amp; more paper lantern riot please")
	p.sees("#in-window .learned", "paper lantern riot.*")
	p.sees("#alone .pieces", "tea & more paper.*")
	p.set("#post", strings.Repeat("and then we walked on. ", 100)+"At last we landed in Tokyo")
	p.sees("#alone mark", ".*Tokyolocation")
	p.set("#post", strings.Repeat("tea ", 5000))
	p.sees("#tagged", "Not read: the box takes up to 16 KiB.*")
	p.set("#post", "off to Lisbon")
}

func useAPhone(p page) {
	const smallTargets = `[...document.querySelectorAll("a, button, input, select, summary")].filter(e => e.checkVisibility())
		.filter(e => Math.min(e.getBoundingClientRect().width, e.getBoundingClientRect().height) < 44).map(e => e.outerHTML)`
	fits := func() {
		p.await("document.documentElement.scrollWidth <= innerWidth", "true")
		p.await(smallTargets, "")
		p.await("(scrollTo(0, 2000), "+element("#freshness")+".getBoundingClientRect().top >= 0)", "true")
	}
	p.resize(340, 700)
	fits()
	p.click("#present [data-type=location]")
	p.sees("#detail-title, #lists", "London")
	fits()
	p.isAccessible("dark")
	p.click("#detail .top a")
	p.await("document.activeElement.textContent", "London.*")
	p.resize(1400, 900)
}

func (d *desk) updateUnderTheReadersHands() {
	const last, beforeLast = "#bursting li:last-child", "#bursting li:nth-last-child(2)"
	d.step("before an update", func(p page) {
		p.set("#type", "location")
		p.sees("#bursting .name", `Tokyo\|Buenos Aires`)
		p.click(beforeLast + " a")
		p.sees("#detail-title", "Tokyo")
		p.await(element(last+" a")+".focus()", "undefined")
		p.await("getSelection().selectAllChildren("+element(last+" .name")+")", "undefined")
	})
	d.send(d.talk(0, 70, "es", "en Buenos Aires"))
	d.step("an update keeps the focus, the selection and the detail", func(p page) {
		p.sees("#bursting .name", `Buenos Aires\|.*Tokyo`)
		p.await("[getSelection(), document.activeElement.textContent]", "Buenos Aires,Buenos Aires.*")
		p.sees("#detail-title", "Tokyo")
		p.press("#bursting li:first-child a", 0.5)
	})
	d.send(d.talk(0, 120, "en", "in Tokyo"))
	d.step("an update keeps a click", func(p page) {
		p.await(`fetch("api/windows/latest").then(r => r.json()).then(w => window.first = w.top[0].name) && window.first`, "Tokyo")
		p.value("performance.clearResourceTimings()")
		p.await(`performance.getEntriesByType("resource").filter(r => r.name.endsWith("status")).length >= 2`, "true")
		p.release()
		p.sees("#detail-title", "Buenos Aires")
		p.sees("#bursting .name", `Tokyo\|Buenos Aires.*`)
	})
}

// deleteAQuote does so in a final window, whose record does not change.
func (d *desk) deleteAQuote() {
	const link = "#detail figure a"
	quoted := make(chan string, len(d.browsers))
	d.step("a quote", func(p page) {
		p.click("#present [data-type=location]")
		p.sees("#detail-title", "London")
		p.typeInto("#detail input", leftKey+leftKey+leftKey)
		p.sees("#freshness", ".*This is .*"+d.now.Add(-2*time.Minute).Format("15:04")+".*")
		p.await(`document.querySelector("#detail figcaption span").textContent`, d.now.Add(-3*time.Minute).Format("15:04"))
		quoted <- p.value(element(link) + ".href")
	})
	id := <-quoted
	d.send(fmt.Sprintf(`{"delete": {"status": {"id_str": %q}}}`+"\n", id))
	d.step("its text goes with the post", func(p page) {
		p.await(fmt.Sprintf(`[document.querySelectorAll("#detail blockquote").length, %s.href === %q]`, element(link), id), "2,false")
		p.click("h1 a")
	})
}

func (d *desk) outages() {
	says := func(name, words string) {
		d.step(name, func(p page) {
			p.sees("header:has([data-tone=bad]) #freshness", "Not live "+words+`.* Updated \d+ \w+ ago\.`)
			p.sees(places, "Tokyo.*")
		})
	}
	recovers := func(name, first string) {
		d.step(name, func(p page) {
			p.sees("header:has([data-tone=bad])", "")
			p.sees(places, first+".*")
			p.sees("#earlier .name", ".*Nairobi.*")
		})
	}
	d.consumer.Signal(syscall.SIGSTOP)
	says("a frozen consumer", "The consumer has not answered for")
	d.consumer.Signal(syscall.SIGCONT)
	recovers("a thawed consumer", "Tokyo")

	d.redis.Kill(d)
	says("Redis is down", "The consumer cannot reach Redis")
	testenv.Must(d, os.RemoveAll(d.redis.Dir+"/redis"))
	d.redis.Start(d)
	recovers("Redis is back, empty", "Tokyo")

	d.kafka.Kill(d)
	says("Kafka is down", ".*Kafka may be down")
	d.step("trouble is accessible", func(p page) { p.isAccessible("light") })
	d.kafka.Start(d)
	d.send(d.talk(0, 150, "es", "en Buenos Aires"))
	recovers("Kafka is back", "Buenos Aires")

	d.consumer.Kill()
	d.run("--embedded", "--brokers", testenv.Loopback(testenv.FreePort(d)))
	d.step("a consumer that starts afresh", func(p page) {
		p.sees("#start h2, #lists, #time", "No posts yet")
		p.sees("#freshness", "Waiting for posts")
	})
}
