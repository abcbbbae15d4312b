package spanish

// functionWords are the closed classes, and the light verbs, fillers and cries that posts use as freely.
const functionWords = `
	el la los las un una unos unas lo al del este esta estos estas esto ese esa esos esas eso aquel aquella aquellos aquello
	todo toda todos todas cada otro otra otros otras mismo misma mismos algún alguno alguna algunos algunas ningún ninguno ninguna cualquier
	mucho mucha muchos muchas poco poca pocos tanto tanta tantos tantas más menos muy tan demasiado bastante varios varias uno dos tres
	yo tú vos él ella ello ellos ellas nosotros nosotras vosotros usted ustedes me te se nos os le les mí ti conmigo contigo
	mi mis tu tus su sus mío mía tuyo tuya suyo suya nuestro nuestra nuestros nuestras algo alguien nada nadie
	que quien quienes cual cuales cuyo como cuando donde cuanto cuanta cuantos porque porqué pues pero sino aunque mientras entonces
	ante bajo con contra desde durante entre hacia hasta para por según sin sobre tras vía antes después luego dentro fuera cerca
	aquí ahí allí allá acá ahora hoy ayer mañana siempre nunca jamás todavía aún así también tampoco además solo casi bien mal quizás igual
	ser soy eres sos es somos son era eras eran fui fue fueron sea seas sean será serán sería sido siendo
	estar estoy estás estamos están estaba estaban estuvo esté estén estará haber has hay hemos han había habían haya habrá hubo hubiera
	tener tengo tienes tenés tiene tenemos tienen tenía tuvo tenga hacer hago haces hace hacen hizo hecho haciendo haga
	voy vas vamos van iba vaya poder puedo puedes puede podemos pueden podría pueda debe deben debería
	decir digo dices dice dicen dijo dicho ver veo ves visto dar doy dan dio saber sabes sabe quiero quieres quiere quieren quería
	creo parece pasa sigue siguen deja dejar viene gusta necesito siento mira
	vez veces cosa cosas día días año años gente verdad bueno buena buenos buenas mejor gran favor gracias hola claro vale oye
	jaja jajaja jajajaja jajajajaja jajaj jajajaj jeje jejeje pq xq porq tmb
	sí etc mil través parte momento tiempo primer primero primera nuevo nueva peor mes meses semana persona personas
`
