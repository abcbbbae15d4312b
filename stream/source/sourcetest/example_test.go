package sourcetest_test

import (
	"fmt"
	"net/http"

	"hybridseg/stream/source/sourcetest"
)

func ExampleStart() {
	server := sourcetest.Start(sourcetest.Fault{Refuse: http.StatusTooManyRequests})
	defer server.Close()
	response, err := http.Get(server.Mastodon + "/subscribe") //nolint:noctx // an example
	if err != nil {
		panic(err)
	}
	defer func() { _ = response.Body.Close() }()
	fmt.Println(response.Status, response.Header.Get("Retry-After"))
	// Output: 429 Too Many Requests 1
}
