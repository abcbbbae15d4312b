package german

// functionWords are the closed classes, and the light verbs, fillers and cries that posts use as freely.
const functionWords = `
	der die das den dem des ein eine einen einem einer eines kein keine keinen keinem keiner
	dies diese dieser dieses diesen diesem jede jeder jedes jeden jedem alle allen aller alles allem
	andere anderen anderes solche selbst einige beide viel viele vielen mehr wenig weniger sehr ganz ganze ganzen zwei drei
	ich du er sie es wir ihr mich mir dich dir sich ihn ihm ihnen uns euch man jemand niemand etwas nichts nix
	mein meine meinen meinem meiner dein deine deinen sein seine seinen seinem seiner ihre ihren ihrem ihrer unser unsere unseren unserem unserer euer eure
	wer wen wem was welche welcher wie wann wo warum wieso dass weil wenn als ob obwohl denn aber oder und sondern doch also deshalb trotzdem
	nicht nein ja nur auch noch schon mal eben halt wohl etwa fast gar sogar eher zwar
	an am auf aus bei beim bis durch für gegen hinter in im ins mit nach neben ohne seit über um unter von vom vor während wegen zu zum zur zwischen via
	da dabei dafür dagegen damit danach daran darauf darüber darum davon dazu dann dort hier hin her weg raus
	jetzt nun heute gestern morgen immer nie wieder weiter gerade gleich bald erst bereits oft einmal
	bin bist ist sind seid war waren wäre sei gewesen haben habe hab hast hat habt hatte hatten hätte
	werden werde wirst wird wurde wurden würde würden worden können kann kannst könnte konnte müssen muss musst
	sollen soll sollte sollten wollen will willst wollte dürfen darf mag möchte
	machen mache macht gemacht tun tut gehen geht kommen kommt geben gibt sagen sagt gesagt sehen sieht lassen lässt wissen weiß finde glaube steht bleibt
	tag tage jahr jahre jahren leute gut gute guten besser neue neuen einfach wirklich eigentlich vielleicht natürlich genau leider echt klar richtig
	bitte danke dank hallo haha hahaha naja
	innen endlich statt sonst ach gern gerne deren z.b übrigens paar anders bisschen besonders völlig genug lieber lange letzten uhr zeit woche wochen
	gab musste konnten brauchen braucht bekommen bleiben stehen finden nehmen heißt
`
