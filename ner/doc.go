// Package ner finds the named entities in a window of posts. It knows nothing of clocks or servers.
//
// [Pipeline.Analyze] does all that depends on one post. [Pipeline.Recognize] then reads a window of
// analyses together, so that what one post shows of a name helps the others.
//
//	once a post     text -> language -> the tagger's guesses -> votes    lang, internal/analysis
//	once a window   -> segments                                          segment
//	                -> candidates -> mentions                            internal/mention
//	                -> entities                                          internal/coref
//	                -> subtypes                                          internal/subtyping
//
// A result depends on the window's posts and the [Config] alone, and not on the order of the posts.
package ner
