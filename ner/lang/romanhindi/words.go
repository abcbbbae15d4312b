package romanhindi

import (
	"strings"
	"sync"

	"hybridseg/segment/lexicon"
)

// Common Hindi words, as people spell them in Latin letters. The shared ones are also words of
// Indonesian, Spanish, Tagalog or other languages, and count only beside one that is not.
const (
	plainlyHindi = `aadmi aage aaj aane aao aap aapka aapke aapki aapko aapne aapse aata aate aati aaya aaye aayega aayi
	abhi accha acche acha achha agar aisa aise aisi alag andar apka apki apko apna apne apni aur baad baaki baap baar
	baare baat baccho badhai bahar bahot bahut baje bakwas banane banaya batao bhagwan bhai bhaiya bhakt bhar bhool
	bhul bhut bilkul bohot bolne bolta bolte chahe chahiye chahta chahte chaiye chal chala chalo chalta cheez chhod
	chup chutiya dekh dekha dekhna dekhne dekho dekhta dekhte denge desh dhyan dijiye dikh dikha dikhao dino dost
	duniya dusre galat galti garib gaye gayee gayi ghar gya gye gyi haan haath hain hamara hamare hamari hame hamesha
	hoga hogaya hogi hogya honge hoon hota hote hoti hua humare humko humne inhe inke inko iska iske isko isliye isme
	isne itna itne itni jaana jaata jaate jaati jaaye jab jagah jaisa jaise jaisi jaldi jao jaye jayega jayegi jayenge
	jinko jis jiska jiske jiski jitna jitne jitni jyada kaafi kaam kab kabhi kahin kaisa kaise kaisi kanoon karega
	karegi karenge karke karlo karne karni karo karoge karta karte karti karwa kaun kehna kehta kehte kharab khatam
	khilaf khud khush khushi kijiye kisi kiska kiski kitna kitne kiya kiye koi krna krne krta krte krti kuch kuchh kya
	kyo kyon kyu kyuki kyun kyunki ladki lagaye lagega lagta lagte lekar lekin liya liye logon madad mahine matlab
	mauka mehnat mein milega milne milta mudda mujhe mujhko mushkil nahi nahin nayi nhi nikal paas padega padta pahle
	paisa paise pareshan pehle phir pyaar pyar raat raha rahe rahega rahi rakh rakha rakhna rakho rehta rehte rha rhe
	rhi saal saalon saare saari saath sabhi sabka sabko sabse sahab sakta sakte sakti samaj samajh samjha samne sarkaar
	sath sharam shayad shuru sirf soch socho suno tabhi tarah thik thoda tujhe tumhara tumhare tumhari tumhe tumko
	tumne unhe unhone unka unke unki unko unse uska uske uski usko usme usne usse virodh waale waha wahi waise wajah
	wale wali walo walon woh yaad yaar yaha yahan yahi yeh zindagi zyada`

	alsoHindi = `ab bada bana bas bata bhi bina bol dena dil din diya diye ek fir gaya h hai har hi ho hone hu hue
	hui hum hume hun hy isse jai ji jo ka kaha kal kar kare karna kasam ke ki kia kis ko kon kr laga mai maine mat mera
	mere meri mila na naa naam nai ne par pata pe sab sahi sare se tak tera tere teri tha thi toh tou tu tum wala wo ye`
)

// hindiWords holds true for the plainly Hindi words, and false for the shared ones.
var hindiWords = sync.OnceValue(func() map[lexicon.Hash]bool {
	words := map[lexicon.Hash]bool{}
	for word := range strings.FieldsSeq(plainlyHindi) {
		words[lexicon.HashWord(word)] = true
	}
	for word := range strings.FieldsSeq(alsoHindi) {
		words[lexicon.HashWord(word)] = false
	}
	return words
})
