package demo

import "slices"

const (
	opener = "[||||ok |well, |honestly, |so |wow, |right, |hey, |oh, |wait, |by the way, |not gonna lie, ]"
	closer = "[||.|!|!!| lol| haha| :)|, wow|, honestly|, no joke|, believe me|, what a day]"
)

func steady(perMinute int) []int { return slices.Repeat([]int{perMinute}, minutes) }

var placeTalk = []string{
	"[just|finally|we have] [landed|arrived] in {} [for the weekend|for work|with the kids|after a long delay]",
	"[thinking of|dreaming of|planning on] [moving|flying|driving] to {} [next year|this summer|in the spring]",
	"the [weather|traffic|coffee|food] in {} is [awful|lovely|something else|so good] [today|tonight|as ever]",
	"[anyone know|looking for|can you suggest] a [good|cheap|quiet] [hotel|bakery|dentist|bar] in {}",
	"my [sister|cousin|old flatmate|boss] [lives|works|studies] in {} now",
}

var stories = []story{
	// Always there, and so never a trend.
	{perMinute: steady(30), names: []string{"London", "London", "New York", "New York", "Paris"}, lines: placeTalk, lowerCase: 0.15},
	{perMinute: steady(16), lines: placeTalk, lowerCase: 0.1, names: []string{
		"Tokyo", "São Paulo", "Berlin", "Nairobi", "Toronto", "New Zealand", "Mumbai", "Chicago",
	}},
	{perMinute: steady(14), names: []string{"Google", "Microsoft", "NASA", "Samsung"}, lowerCase: 0.1, lines: []string{
		"[my friend|our neighbour|my niece] [got a job|has an interview|starts an internship] at {} [today|next week|soon]",
		"[reading|just finished|saving] a [long|great|strange] [article|book|thread] about {} [on the train|over lunch|in bed]",
	}},
	{perMinute: steady(50), names: []string{""}, lowerCase: 0.4, lines: []string{
		"[cannot|could not|will not] [stop|start|face] [cooking|reading|cleaning|running] [today|tonight|this week]",
		"the [cat|dog|baby|printer] [woke me|ignored me|won again] at [five|six|dawn|midnight]",
		"[third|fourth|last] cup of [tea|coffee|soup] and [still tired|still cold|feeling fine|no regrets]",
	}},

	// The newcomer bursts twice.
	{from: 12, perMinute: []int{10, 24, 18, 8, 4, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 4, 24, 56, 52, 40, 32, 26},
		names: []string{Newcomer}, lowerCase: 0.7, lines: []string{
			"[singer|songwriter] {} [just walked|is back|came out] on stage for an encore [with a cello|in the rain|barefoot]",
			"[just met|so proud of|in tears watching|still thinking about] {} [tonight|after that encore|at the festival]",
			"{} [said|says|told us] she wrote this [song|one|encore] [last night|on the ferry|for her mother]",
			"[need|want|give me] more {} [in my life|on the radio|on repeat|every day]",
			"that {} [encore|second encore|surprise encore] [broke me|was unreal|gave me chills|deserves a prize]",
			"[this|my|the whole] [evening|timeline|street|bus] is [all|pure|nothing but] {} [now|tonight|again]",
		}},
	{from: 19, perMinute: []int{10, 26, 30, 22, 16, 12, 10, 8, 8, 6, 6, 5, 5, 5, 4, 4, 4},
		names: []string{"Port Verrin", "Port Verrin", "Port Verrin", "#PortVerrin"}, lowerCase: 0.3, lines: []string{
			"[flash floods|more flash floods|the flash floods are] in {} [again|right now|after the storm]",
			"[stay safe|take care|thinking of you], everyone in {} [tonight|and along the coast|near the harbour]",
			"[driving|heading|cycling] to {} with [blankets|sandbags|hot soup] [for my aunt|for the shelter|after the flash floods]",
		}},
	{from: 25, perMinute: []int{6, 14, 18, 16, 12, 10, 9, 8, 7, 6, 6},
		names: []string{"Oskar Thrane", "Oskar Thrane", "Thrane"}, lowerCase: 0.2, lines: []string{
			"[captain|skipper] {} [led|is back from|pulled off] a [daring|late|long] rescue near Port Verrin",
			"[thank you|well done|hats off to] {}, [what a rescue|a hero|he never gave up]",
			"{} [says|told reporters|insists] the rescue was [only his job|a team effort|a near thing]",
		}},
	{from: 28, perMinute: []int{4, 8, 12, 14, 12, 10, 9, 8}, names: []string{"Halvex Motors"}, lowerCase: 0.2, lines: []string{
		"{} [announced|is building|has confirmed] a [new|second|huge] [factory|factory|plant] in Lisbon",
		"[shares in|workers at|jobs at] {} are [up|soaring|booming] after the factory news",
	}},

	// An event with no name in it.
	{from: 15, perMinute: []int{30, 44, 20, 8, 3}, names: []string{""}, lowerCase: 0.5, lines: []string{
		"[did anyone else see|who else just saw|I swear I saw|we all saw] [a|that] meteor [over the bay|just now|from the garden|go past]",
		"[a huge|the brightest|an enormous] meteor [lit up|crossed|split] the [sky|clouds], [then a|and then a|with a] sonic boom",
		"[was that|pretty sure that was|my dad says it was] a meteor, the sonic boom [shook the windows|set off alarms|scared the dog]",
	}},

	// A hashtag, which is still bursting when the stream ends.
	{from: 34, perMinute: []int{16, 70}, names: []string{"#savethenightbus"}, lines: []string{
		"[signed|shared|just saw] the petition, [your turn|pass it on|so should you] {}",
		"{} [it is how|because that is how] [nurses|bakers|students|we all] get [home|to work|anywhere]",
		"they [want to|plan to|might] [scrap|cut|drop] it, [so here is|sign|do read] the petition {}",
	}},

	// Two ways to game a count: one advert from many accounts, and many posts from three.
	{from: 16, perMinute: slices.Repeat([]int{45}, 8), names: []string{advertised}, verbatim: true, lines: []string{
		"Get rich from your sofa with {} and never work again https://example.com/[a|b|c|d]",
	}},
	{from: 26, perMinute: slices.Repeat([]int{30}, 10), names: []string{"Barnaby Flitch"}, accounts: 3, lines: []string{
		"[vote for|we all love|everyone is talking about] {} [today|tonight|this year], [tell your friends|pass it on]",
	}},
}
