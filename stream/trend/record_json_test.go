package trend_test

import (
	"encoding/json"
	"reflect"
	"testing"
	"time"

	"hybridseg/stream/trend"
)

// fullRecord sets every field by reflection, so that one added to Record cannot be left out of RecordEncoder.
func fullRecord() trend.Record {
	var r trend.Record
	for field, value := range reflect.ValueOf(&r).Elem().Fields() {
		at := field.Index[0] + 1
		value.Set(reflect.ValueOf(map[reflect.Kind]any{
			reflect.Struct:  time.Date(2024, time.March, at, 12, 0, 0, 5e8, time.UTC),
			reflect.Bool:    true,
			reflect.Int:     at,
			reflect.Float64: float64(at) + 0.25,
			reflect.String:  field.Name + " São \"Paulo\" <&> \\ \n\b\x1b\u2028",
			reflect.Map:     map[string]int{"es": at, "en": 1},
			reflect.Slice:   []string{field.Name, "a\tb"},
		}[field.Type.Kind()]))
	}
	return r
}

func TestRecordEncoderAgreesWithTheStandardLibrary(t *testing.T) {
	var encoder trend.RecordEncoder
	for _, record := range []trend.Record{fullRecord(), {Aliases: []string{}, Related: []string{}, SampleIDs: []string{}}} {
		want, err := json.Marshal(record)
		if got := encoder.Append(nil, &record); err != nil || string(got) != string(want) {
			t.Errorf("got  %s\nwant %s, %v", got, want, err)
		}
	}
}

func BenchmarkRecordJSON(b *testing.B) {
	var encoder trend.RecordEncoder
	record, buffer := fullRecord(), make([]byte, 0, 1024)
	b.Run("RecordEncoder", func(b *testing.B) {
		for b.Loop() {
			encoder.Append(buffer, &record)
		}
	})
	b.Run("Marshal", func(b *testing.B) {
		for b.Loop() {
			_, _ = json.Marshal(&record)
		}
	})
}
