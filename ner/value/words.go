package value

import (
	"strings"

	"hybridseg/ner/feature"
	"hybridseg/segment/lexicon"
)

// A class is a set of parts that a word can play in a value or beside one.
type class uint64

const (
	month      class = 1 << iota
	maybeMonth       // also a name or a plain word
	shortMonth
	weekday
	maybeWeekday
	namedDay
	night
	partOfDay
	relative
	stretch
	season
	zone
	ordinal
	numberWord
	scale
	vague
	timeUnit
	currency
	currencyCode
	lengthUnit
	otherUnit
	magnitude
	opener // starts a value only as part of a fixed phrase
	link   // its second word

	dateCue
	countCue
	phoneCue
	label   // a number after it is a name or a rank
	counted // a number before it is surely a count
	street
	function
)

const longestWord = 12

var wordsOf = map[class]string{
	month:        "january february july september october november december",
	maybeMonth:   "march april may june august",
	shortMonth:   "jan feb mar apr jun jul aug sep sept oct nov dec",
	weekday:      "monday tuesday wednesday thursday friday saturday sunday tue tues thur thurs fri",
	maybeWeekday: "mon wed weds thu sat sun",
	namedDay:     "today tomorrow yesterday tmrw tmr tmrrw tomoz tomoro tomorow tommorow tommorrow",
	night:        "tonight tonite noon midday midnight",
	partOfDay:    "morning afternoon evening night nite arvo",
	relative:     "this last next",
	stretch:      "week weekend month year wk wknd yr semester",
	season:       "spring summer autumn fall winter",
	zone:         "utc gmt bst est edt et cst cdt ct mst mdt pst pdt pt cet cest ist aest aedt jst sgt pht eastern",
	ordinal:      "st nd rd th",
	numberWord: "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen " +
		"seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety",
	scale: "dozen hundred thousand million billion trillion mil mln bn lakh lakhs crore crores",
	vague: "a an few couple several half",
	timeUnit: "second seconds sec secs minute minutes min mins hour hours hr hrs day days night nights week weeks wk wks " +
		"month months mth mths mos year years yr yrs decade decades century centuries",
	currency:     "dollar dollars buck bucks cents euro euros quid pence rupee rupees peso pesos yen yuan usd eur gbp inr php aud cad",
	currencyCode: "rs usd eur gbp inr php aud cad",
	lengthUnit: "km kms kilometer kilometers kilometre kilometres mile miles mi meter meters metre metres cm mm " +
		"centimeters centimetres millimeters millimetres ft foot feet inch inches yard yards yd yds",
	otherUnit: "kg kgs kilo kilos kilogram kilograms gram grams mg lb lbs pound pounds oz ounce ounces ton tons tonne tonnes " +
		"kiloton kilotons ml liter liters litre litres gallon gallons pints mph kph kmh kmph knots kt kts acre acres hectare hectares " +
		"sqft degree degrees deg celsius fahrenheit kb mb gb tb mbps gbps hz khz mhz ghz watt watts kw kwh mw volts mah " +
		"hpa kpa mbar cfs calories kcal bpm rpm hp",
	magnitude: "magnitude magnitud mag",
	opener:    "m day us",
	link:      "past coming after before of",

	dateCue:  "in of since until till til by from during for on early late mid before after through thru this last next",
	countCue: "kills kill killed killing injures injured injuring wounds wounding least than nearly almost toll reaches tops passes",
	phoneCue: "call calling dial text texting txt sms phone tel ph hotline hotlines helpline whatsapp contact fax",
	label: "no number season episode ep chapter part pt vol volume page pg round game day week level stage grade size top " +
		"room gate terminal pier route rt highway hwy interstate exit channel ch category cat signal version update " +
		"article section rule step phase act track lap row suspect lat lon psi index iphone ios windows " +
		"genesis exodus psalm psalms proverbs isaiah jeremiah matthew mark luke john acts romans corinthians philippians",
	counted: "dead killed injured hurt wounded missing died die dies people ppl person more others other men women children",
	street:  "st street ave avenue rd road blvd boulevard drive dr lane ln hwy fwy freeway",
	function: "a an the this that these those my your ur his her its our their i me you u he him she it we us they them all " +
		"and or but & so if as at by for from in into of on to with w via is are was were be has have had do will not no " +
		"when what who how why then now here there too lol",
}

// A value starts with a word that can be one alone, or with a leading word before a following one.
const (
	alone     = month | maybeMonth | shortMonth | weekday | maybeWeekday | namedDay | night | numberWord
	leading   = relative | season | vague | currencyCode | magnitude | opener
	following = anyMonth | weekday | maybeWeekday | partOfDay | relative | stretch | season | scale | vague | timeUnit | link
)

var classes = func() map[lexicon.Hash]class {
	classes := map[lexicon.Hash]class{}
	for c, words := range wordsOf {
		for word := range strings.FieldsSeq(words) {
			classes[lexicon.HashWord(word)] |= c
		}
	}
	return classes
}()

// classOf gives a hashtag the classes of its word.
func classOf(w *feature.Word) class {
	if !mayHaveClass[w.Hash%lexicon.Hash(len(mayHaveClass))] {
		return 0
	}
	return classes[w.Hash]
}

// mayHaveClass spares most words the map.
var mayHaveClass = func() (may [1 << 13]bool) {
	for h := range classes {
		may[h%lexicon.Hash(len(may))] = true
	}
	return may
}()
