package english

// functionWords are the closed classes, and the light verbs, fillers and cries that posts use as freely.
// "Down", "off" and "out" are left out, since they can be the news.
const functionWords = `
	the this that these those all any some each every both either neither none other others another such same own
	much many more most less least few several enough lot lots bit one ones two
	you she they him her them his its our your their mine yours hers ours theirs
	myself yourself himself herself itself ourselves themselves who whom whose which what whatever whoever
	someone anyone everyone somebody anybody everybody nobody something anything everything nothing
	about above across after against along among around before behind below beside between beyond despite during
	except for from inside into like near onto outside over past per since than through till toward towards
	under until upon via with within without
	and but nor yet because cause cos coz cuz although though tho unless whether while whilst when whenever where
	why how however then there here now not
	are was were been being has had have having does did done doing can cannot could may might must shall should will would
	aint arent cant couldnt didnt doesnt dont hasnt havent isnt shouldnt wasnt wont wouldnt hes shes ive ill thats
	theres theyre whats youre lets gonna gotta wanna yall
	get gets got getting goes going gone went come comes came coming make makes made making take takes took taking
	give gives gave giving put let say says said saying see sees seen saw know knows knew think thinks thought
	want wants wanted need needs look looks looked looking feel feels felt keep keeps seem seems mean means tell told
	try trying happen happens happened happening guess believe
	again ago almost already also always anyway away back else even ever just maybe never often once only perhaps
	quite rather really so soon still too very well actually absolutely basically completely definitely finally
	honestly literally obviously probably seriously simply surely totally pretty right sure
	minute minutes mins hour hours thing things stuff way kind guy guys people
	yes yeah yep yup yay nah nope okay please pls plz thanks thank hey hello wow woah whoa omg omfg lol lool lmao lmfao
	rofl haha hahah hahaha hahahah hahahaha hehe smh tbh imo idk btw wtf ffs ugh hmm ooh damn bro dude amp http https`
