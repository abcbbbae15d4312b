package web_test

import (
	"bytes"
	"maps"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tidwall/gjson"
)

var openAPI = sync.OnceValues(func() ([]byte, error) { return os.ReadFile("openapi.json") })

var compiler = sync.OnceValue(func() *jsonschema.Compiler {
	text, _ := openAPI() // without it, no schema is found
	document, _ := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	c := jsonschema.NewCompiler()
	c.AssertFormat()
	_ = c.AddResource("openapi.json", document)
	return c
})

// validate holds some JSON to the schema at a pointer, which must also name every field that it has.
func validate(t *testing.T, pointer string, data []byte) {
	t.Helper()
	schema, err := compiler().Compile("openapi.json#" + pointer)
	must(t, err)
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	must(t, err)
	if err := schema.Validate(value); err != nil {
		t.Error(err)
	}
	if fields := undescribed(value, []*jsonschema.Schema{schema}); len(fields) > 0 {
		t.Errorf("%s does not describe %q", pointer, fields)
	}
}

func undescribed(value any, schemas []*jsonschema.Schema) (fields []string) {
	for i := 0; i < len(schemas); i++ {
		if schemas = slices.Concat(schemas, schemas[i].AllOf, schemas[i].OneOf); schemas[i].Ref != nil {
			schemas = append(schemas, schemas[i].Ref)
		}
	}
	within := func(part func(*jsonschema.Schema) *jsonschema.Schema) (parts []*jsonschema.Schema) {
		for _, s := range schemas {
			if part(s) != nil {
				parts = append(parts, part(s))
			}
		}
		return parts
	}
	items, _ := value.([]any)
	for _, item := range items {
		fields = append(fields, undescribed(item, within(func(s *jsonschema.Schema) *jsonschema.Schema { return s.Items2020 }))...)
	}
	object, _ := value.(map[string]any)
	for name, field := range object {
		if parts := within(func(s *jsonschema.Schema) *jsonschema.Schema { return s.Properties[name] }); len(parts) > 0 {
			fields = append(fields, undescribed(field, parts)...)
		} else if !slices.ContainsFunc(schemas, func(s *jsonschema.Schema) bool { return s.AdditionalProperties != nil }) {
			fields = append(fields, name)
		}
	}
	return fields
}

func TestTheAPIIsAsItsFileSays(t *testing.T) {
	text, err := openAPI()
	must(t, err)
	spec := gjson.ParseBytes(text)
	resolve := func(item gjson.Result) gjson.Result {
		if ref := item.Get("$ref"); ref.Exists() {
			return spec.Get(strings.ReplaceAll(ref.Str[len("#/"):], "/", "."))
		}
		return item
	}
	synctest.Test(t, func(t *testing.T) {
		handlers := map[bool]*source{true: newsday(t), false: {}}
		for hasWindows, s := range handlers {
			h := newHandler(t, s)
			for path, item := range spec.Get("paths").Map() {
				method := slices.Collect(maps.Keys(item.Map()))[0]
				operation, pointer := item.Get(method), "/paths/"+url.PathEscape(strings.ReplaceAll(path, "/", "~1"))+"/"+method
				target := strings.NewReplacer("stories/{id}", "stories/s1", "{id}", "dara-quill", "{time}", "latest").Replace(path) + "?"
				ask := func(query string) (status int, body []byte) {
					response := call(h, strings.ToUpper(method), target+query, operation.Get("requestBody.content.application/json.example").Raw)
					listed := "default"
					if response.Code == 200 {
						listed = "200"
					}
					at := pointer + "/responses/" + listed
					if ref := operation.Get("responses." + listed + ".$ref"); ref.Exists() {
						at = ref.Str[len("#"):]
					}
					validate(t, at+"/content/application~1json/schema", response.Body.Bytes())
					return response.Code, response.Body.Bytes()
				}

				names, queries := []string{}, []string{""}
				for _, parameter := range operation.Get("parameters").Array() {
					if p := resolve(parameter); p.Get("in").Str == "query" {
						given := p.Get("name").Str + "=" + p.Get("example").String()
						if names = append(names, p.Get("name").Str); p.Get("required").Bool() {
							target += given + "&"
						} else {
							queries = append(queries, given)
						}
					}
				}
				status, body := ask("nonsense=1")
				_, list, _ := strings.Cut(gjson.GetBytes(body, "error").Str, "takes ")
				taken := slices.DeleteFunc(strings.Split(list, ", "), func(name string) bool { return name == "none" })
				if slices.Sort(taken); status != 400 || !slices.Equal(taken, slices.Sorted(slices.Values(names))) {
					t.Errorf("%s: the file lists %q, and an unknown parameter gets %d %s", path, names, status, body)
				}
				for i := 0; i < len(queries) && path != "/api/events"; i++ { // which TestEvents holds to the file
					if status, body := ask(queries[i]); status != 200 && (hasWindows || status != 404) {
						t.Errorf("%s%s: %d %s", target, queries[i], status, body)
					}
				}
			}
		}
	})

	routes, err := os.ReadFile("web.go")
	must(t, err)
	for _, route := range regexp.MustCompile(`(/api/[^"]+)"`).FindAllSubmatch(routes, -1) {
		if !spec.Get("paths").Map()[string(route[1])].Exists() {
			t.Errorf("the file lacks %s", route[1])
		}
	}
}
