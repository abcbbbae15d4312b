package post

import "bufio"

func (f File) records(in *bufio.Reader) (recordReader, error) {
	if f.Format == Text {
		return &textReader{in: in}, nil
	}
	return &jsonReader{Decoder: f.Decoder, in: in}, nil
}
