package web

import (
	"cmp"
	"embed"
	"io/fs"
	"net/http"
	"path"
	"sync"
)

//go:embed page openapi.json
var embedded embed.FS

// Not package mime's, which a system's own table can change.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8",
	".svg": "image/svg+xml", ".json": "application/json",
}

var files = sync.OnceValue(func() map[string]*answer {
	// What is embedded can always be read.
	names, _ := fs.Glob(embedded, "page/*")
	elsewhere := map[string]string{"page/index.html": "/", "openapi.json": "/api/openapi.json"}
	byPath := map[string]*answer{}
	for _, name := range append(names, "openapi.json") {
		body, _ := embedded.ReadFile(name)
		byPath[cmp.Or(elsewhere[name], "/"+path.Base(name))] = newAnswer(http.StatusOK, contentTypes[path.Ext(name)], body)
	}
	byPath["/index.html"] = byPath["/"]
	return byPath
})

func serveFile(w http.ResponseWriter, r *http.Request) {
	switch file := files()[r.URL.Path]; {
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		refuse(w, http.StatusMethodNotAllowed, "Method Not Allowed")
	case file == nil:
		refuse(w, http.StatusNotFound, "not found: /api/openapi.json lists the routes")
	default:
		file.send(w, r, func(int) bool { return true })
	}
}
