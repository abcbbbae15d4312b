package romanhindi

// functionWords leaves out those that mean something in English, such as "main" and "log".
const functionWords = `
	hai hain hun hoon tha thi hoga hogi hota hoti hote hua hui hue raha rahi rahe rha rhi rhe gaya gayi gaye gya
	kar karo karna karne karta karti karte kiya diya liya sakta sakte chahiye
	mai mein mujhe mera meri mere hum hume hamara hamare tum tera teri tere aap aapka aapke aapki aapko
	yeh woh iska iske iski isko uska uske uski usko unka unke unki unko apna apne apni koi kisi kuch sab sabhi
	kya kyu kyun kyon kaise kaun kab kahan jab abhi phir fir yaha yahan waha bahut bohot aisa aise aisi wala wale wali
	aur lekin magar agar toh bhi nahi nahin nhi liye saath sath baad pehle tak bhai yaar`
