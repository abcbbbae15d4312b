package portuguese

// functionWords are the closed classes, and the light verbs, fillers and cries that posts use as freely.
const functionWords = `
	os as um uma uns umas ao aos do da dos das no na nos nas num numa pelo pela pelos pelas pro pra pros pras
	este esta estes estas isto esse essa esses essas isso aquele aquela aqueles aquelas aquilo
	deste desta desse dessa desses dessas disso daquele daquela neste nesta nesse nessa nisso naquele naquela
	todo toda todos todas tudo cada outro outra outros outras mesmo mesma algum alguma alguns algumas nenhum nenhuma qualquer
	muito muita muitos muitas pouco pouca tanto tanta mais menos tão demais bastante vários várias dois duas três
	eu tu você vocês ele ela eles elas nós gente me te se lhe mim comigo contigo dele dela deles delas nele nela
	meu minha meus minhas teu tua seu sua seus suas nosso nossa nossos nossas algo alguém nada ninguém
	que quem qual quais como quando onde quanto porque pois mas porém embora enquanto então nem não sim
	com contra desde durante entre até para por sem sob sobre após antes depois logo dentro fora perto via
	aqui ali agora hoje ontem amanhã sempre nunca ainda assim também apenas quase bem mal talvez já
	ser sou somos são era eram fui foi foram seja será seria sido sendo fosse for
	estar estou estamos estão estava tava tô tá tamo ter tenho tem temos tinha teve tenha há havia
	fazer faço faz fazem fez feito fazendo vou vai vamos vão poder posso pode podem podia deve
	dizer diz disse falar fala falou falando ver vejo viu vendo dar dou deu saber sei sabe quero quer queria
	acho acha parece ficar fica fico ficou deixa vem preciso precisa olha
	vez vezes coisa coisas dia dias ano anos pessoa pessoas verdade bom boa melhor favor obrigado obrigada olá cara mano tipo né
	vc vcs pq tbm mto mt agr hj ngm cmg msm dps qnd aí kk kkk kkkk haha hahaha rsrs
	lá link kkkkk kkkkkk fiz vamo existe meio parte tempo hora semana primeiro primeira novo nova maior pior igual veja confira leia
`
