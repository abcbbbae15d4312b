//go:build unix

package browser

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"hybridseg/systemtest/testenv"
)

// A page is a browser's tab, in the words of one who uses it.
type page struct {
	*testing.T
	*browser
}

// WebDriver's codes for keys.
const enterKey, leftKey = "\ue007", "\ue012"

func (p page) do(method string, params object) gjson.Result {
	p.Helper()
	params["context"] = p.tab
	result, err := p.call(method, params)
	testenv.Must(p, err)
	return result
}

// value returns a script's value as text, or what it threw.
func (p page) value(script string) string {
	result, err := p.call("script.evaluate", object{"expression": script, "target": object{"context": p.tab}, "awaitPromise": true})
	if err != nil {
		return err.Error()
	}
	return result.Get("result.value").String() + result.Get("exceptionDetails.text").Str
}

// await waits until a script's value matches a pattern, whole.
func (p page) await(script, pattern string) {
	p.Helper()
	got, wanted := "", regexp.MustCompile(`(?s)^(`+pattern+`)$`)
	defer func() {
		if p.Failed() {
			p.Logf("%s\nis %q\nThe page says:\n%s", script, got, p.value("document.body.innerText"))
		}
	}()
	testenv.Eventually(p, pattern, func() bool { got = p.value("String(" + script + ")"); return wanted.MatchString(got) })
}

func element(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

// sees waits for the texts of the visible elements that a selector picks, joined by bars.
func (p page) sees(selector, pattern string) {
	p.Helper()
	p.await(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent.trim()).join("|")`, selector), pattern)
}

func (p page) open(url string) {
	p.Helper()
	p.do("browsingContext.navigate", object{"url": url, "wait": "complete"})
}

func (p page) reload() { p.Helper(); p.do("browsingContext.reload", object{"wait": "complete"}) }
func (p page) back()   { p.value("history.back()") }

func (p page) resize(width, height int) {
	p.Helper()
	p.do("browsingContext.setViewport", object{"viewport": object{"width": width, "height": height}})
}

func (p page) mouse(actions ...object) {
	p.Helper()
	p.do("input.performActions", object{"actions": []object{{"type": "pointer", "id": "mouse", "actions": actions}}})
}

// press puts the mouse down on an element, at a share of its width.
func (p page) press(selector string, share float64) {
	p.Helper()
	p.await(element(selector)+".checkVisibility()", "true")
	at := gjson.Parse(p.value(fmt.Sprintf(`{ const e = %s; e.scrollIntoView({block: "center"}); const r = e.getBoundingClientRect();
		JSON.stringify([r.x + %v * r.width, r.y + r.height / 2]) }`, element(selector), share))).Array()
	p.mouse(object{"type": "pointerMove", "x": at[0].Int(), "y": at[1].Int()}, object{"type": "pointerDown", "button": 0})
}

func (p page) release() { p.Helper(); p.mouse(object{"type": "pointerUp", "button": 0}) }

func (p page) click(selector string) { p.Helper(); p.press(selector, 0.5); p.release() }

// typeInto focuses an element, and presses keys.
func (p page) typeInto(selector, keys string) {
	p.Helper()
	p.await(element(selector)+".focus()", "undefined")
	var actions []object
	for key := range strings.SplitSeq(keys, "") {
		actions = append(actions, object{"type": "keyDown", "value": key}, object{"type": "keyUp", "value": key})
	}
	p.do("input.performActions", object{"actions": []object{{"type": "key", "id": "keys", "actions": actions}}})
}

// set gives a field a value, as pasting or choosing does.
func (p page) set(selector, value string) {
	p.Helper()
	p.await(fmt.Sprintf(`(e => (e.value = %q, ["input", "change"].every(type => e.dispatchEvent(new Event(type, {bubbles: true}))) && e.value.length > 0))(%s)`,
		value, element(selector)), "true")
}

// isAccessible runs all of axe's default rules, in some colour schemes.
func (p page) isAccessible(schemes ...string) {
	p.Helper()
	if p.value("typeof axe") == "undefined" {
		source, err := os.ReadFile(os.Getenv("HYBRIDSEG_TEST_AXE"))
		testenv.Must(p, err)
		p.value(string(source))
	}
	for _, scheme := range schemes {
		found := p.value(fmt.Sprintf(`document.documentElement.style.colorScheme = %q; scrollTo(0, 0); axe.run({preload: false, resultTypes: ["violations"]}).then(r =>
			r.passes.length < 20 ? "too few rules ran" : r.violations.flatMap(v => v.nodes.map(n => v.id + ": " + n.target + ": " + n.failureSummary)).join("\n"))`, scheme))
		if found != "" {
			p.Errorf("in the %s scheme:\n%s", scheme, found)
		}
	}
}
