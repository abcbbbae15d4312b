// Package segment splits a window of posts into phrases by HybridSeg (Li, Sun, Weng and He, "Tweet
// Segmentation and its Application to Named Entity Recognition", IEEE TKDE 2015).
//
// The best split of a post has the highest sum of its segments' stickiness. That rests on each
// phrase's probability in the global context, which is a lexicon, mixed with its probability in the
// local context, which is the window itself. Start at [Window.Split]. Each part of the method has a file:
//
//	stickiness.go     how well a phrase holds together
//	global.go         its probability by the lexicon
//	local_ngrams.go   its probability by the window's n-grams
//	local_votes.go    its probability by the votes of weak recognisers
//	split.go          the best split, by dynamic programming
//	feedback.go       HybridSegIter: each round's segments are the next round's evidence
//
// Stickiness is the paper's. The local probabilities are our reconstruction, with constants chosen on
// development data. What we add to the method is in confidence.go; in repeats.go, which brings
// unnamed phrases into the feedback; and in counts.go, which lets a window be split a few posts at a time.
//
// The other files hold the data. A window works only on the phrases that it has evidence on
// (phrases.go). All others keep the stickiness that they were given once for their post (weigh.go).
// Both kinds are candidates (candidates.go) in one lattice (lattice.go).
package segment
