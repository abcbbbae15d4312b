package mention

import "hybridseg/segment/lexicon"

// listedSalt keeps a user's names apart from those that the window finds.
const listedSalt lexicon.Hash = 0x27d4eb2f165667c5

// addListed adds the mentions of the user's names, which need no recogniser.
func addListed(w *Window, mentions Mentions) {
	for i := range w.Posts {
		for _, listing := range w.Posts[i].Listings {
			listed, hash := &w.Listed[listing.Name], listedSalt.Then(lexicon.Hash(listing.Name))
			name := w.names.byHash[hash]
			if name == nil {
				name = w.names.add(Form{Hash: hash, Listed: listed.Name})
			}
			mentions.add(Mention{Candidate{Post: &w.Posts[i], Run: listing.Run, Name: name}, listed.Type, 1})
		}
	}
}
