package intern

// A Map gives well-mixed hashes values. The zero Map is empty.
type Map[V any] struct {
	numbers Table
	values  []V
}

// NewMap returns a map with room for about the given number of hashes.
func NewMap[V any](room int) Map[V] { return Map[V]{New(room), make([]V, 0, room)} }

// Get returns a hash's value, or the zero V.
func (m *Map[V]) Get(hash uint64) (value V) {
	if number, found := m.numbers.Find(hash); found {
		value = m.values[number]
	}
	return value
}

// Add gives a value to a hash that has none.
func (m *Map[V]) Add(hash uint64, value V) {
	m.numbers.Add(hash)
	m.values = append(m.values, value)
}
