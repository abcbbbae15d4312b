package kafkanet

// A Handle lets a public type carry a cluster without exporting it: the type embeds the handle under
// an unexported name, and [Of] takes the cluster out.
type Handle struct{ carried *Cluster }

// Handle returns a handle on the cluster.
func (c *Cluster) Handle() Handle { return Handle{c} }

func (h Handle) cluster() *Cluster { return h.carried }

// Of returns the cluster that something carries.
func Of(carrier interface{ cluster() *Cluster }) *Cluster { return carrier.cluster() }
