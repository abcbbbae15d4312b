package ner

import (
	"slices"
	"strings"
	"sync"

	"hybridseg/ner/feature"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// Common Hindi words, as people spell them in Latin letters. The shared ones are also words of
// Indonesian, Spanish, Tagalog or other languages, and count only beside one that is not.
const (
	plainlyHindi = `aadmi aage aaj aane aap aapka aapke aapki aapko aapne aata aate aati aaya aaye aayega aayi abhi accha
	acche acha achha agar aisa aise aisi alag andar apka apki apko apna apne apni aur baad baaki baap baar baare baat bahar
	bahot bahut baje banane batao bhai bhaiya bhar bhi bhool bhul bhut bilkul bohot bolne bolta bolte chahe chahiye chahta
	chahte chaiye chal chala chalo chalta cheez chhod chup dekh dekha dekhna dekhne dekho dekhte denge desh dijiye dikh dikha
	dost duniya dusre galat gaye gayi ghar gya gye gyi haan haath hain hamara hamare hamari hoga hogaya hogi hoon hota hote
	hoti hua humare inhe inke inko iska iske isko isliye isme isse itna itne itni jaata jaate jaaye jab jagah jaisa jaise
	jaisi jaldi jao jaye jayega jayegi jayenge jis jitna jitne jyada kaafi kaam kab kabhi kahin kaise karega karenge karke
	karlo karne karni karo karoge karta karte karti kaun kehte khatam khilaf khud khush kijiye kisi kitna kitne kiya kiye
	koi krna krne krte kuch kuchh kya kyo kyon kyu kyuki kyun kyunki ladki lagta lekar lekin liya liye logon matlab mein
	milega mujhe nahi nahin nhi nikal paas padega pahle paisa paise pehle phir pyaar pyar raat raha rahe rahega rahi rakh
	rakha rehte rha rhe rhi saal saare saath sabhi sabka sabko sabse sakta sakte sakti samajh samne sath shayad shuru sirf
	soch socho tabhi tarah thik thoda toh tujhe tumhara tumhare tumhari tumhe unhe unhone unka unke unki unko uska uske uski
	usko usse waale waha wahi waise wale wali walo walon woh yaad yaar yaha yahan yahi yeh zindagi zyada`

	alsoHindi = `ab bada bana bas bata bina bol dena dil din diya ek fir gaya h hai har hi ho hu hui hum jo ji ka kaha kal kar
	kare karna ke ki kis ko kr mai mat mera mere meri na naam nai ne par pata pe sab sahi se tak tera tere teri tha thi tu
	tum wala wo ye`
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

var commonInEnglish = lexicon.FrequencyOf(2e-5)

// isPlainlyHindi spares common English words the look-up.
func isPlainlyHindi(w *feature.Word) bool {
	return (w.English <= 0 || w.PostFrequency < commonInEnglish) && hindiWords()[w.Hash]
}

// isRomanHindi reports whether a post with a plainly Hindi word has enough others.
func isRomanHindi(post *feature.Post) bool {
	const enough = 3 // a plainly Hindi word counts for two
	known := hindiWords()
	var room [8]lexicon.Hash
	seen, plain, words, hindi := room[:0], 0, 0, 0
	for _, w := range post.Words {
		if w.Kind != token.Word {
			continue
		}
		words++
		isPlain, isHindi := known[w.Hash]
		if !isHindi {
			continue
		}
		hindi++
		if len(seen) < len(room) && !slices.Contains(seen, w.Hash) {
			if seen = append(seen, w.Hash); isPlain {
				plain++
			}
		}
	}
	return plain+len(seen) >= enough && 8*hindi >= words
}
