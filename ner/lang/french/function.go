package french

// functionWords are the closed classes, and the light verbs, fillers and cries that posts use as freely.
const functionWords = `
	le la les un une des du de au aux ce cet cette ces ceci cela ça celui celle ceux celles
	l' d' j' m' n' s' t' c' qu' jusqu' lorsqu' puisqu' quoiqu'
	tout toute tous toutes chaque chacun autre autres même mêmes quelque quelques quelqu'un aucun aucune certains certaines plusieurs tel telle
	beaucoup peu plus moins très trop tant assez aussi autant deux trois
	je tu il elle on nous vous ils elles me te se moi toi soi lui leur leurs eux en
	mon ma mes ton ta tes son sa ses notre nos votre vos rien personne
	qui que quoi dont où quel quelle quels quelles lequel laquelle comme comment quand combien pourquoi
	parce car mais donc alors puis ainsi sinon lorsque pourtant pas non oui
	avec contre depuis pendant entre vers chez dans pour par sans sous sur selon après avant dès lors devant près via afin
	ici là voici voilà maintenant aujourd'hui hier demain soir matin toujours jamais encore déjà enfin juste seulement vraiment bien mal plutôt surtout
	être suis es est sommes êtes sont étais était étaient été sera seront serait soit
	avoir ai as avons avez ont avais avait aura aurait ait eu
	faire fais fait faites font aller vais vas va allons allez vont pouvoir peux peut pouvez peuvent pourrait faut doit dois devons doivent
	dire dis dit voir vois vu savoir sais sait veux veut voulez veulent crois pense viens vient mettre mis prendre
	fois chose choses jour jours an ans année gens vrai bon bonne grand grande merci bonjour salut
	mdr mdrr ptdr jsp bah ben ouais
	serai mieux face fin mois temps semaine premier première nouveau nouvelle seul besoin cas passe donne personnes
`
