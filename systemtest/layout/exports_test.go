package layout

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hybridseg/systemtest/testenv"
)

// publicFiles returns, by folder, the parsed files of the packages that another module can import.
func publicFiles(t *testing.T) map[string]map[string]*ast.File {
	t.Helper()
	packages := map[string]map[string]*ast.File{}
	for top := range mayImport {
		testenv.Must(t, filepath.WalkDir(filepath.Join(testenv.Root(), top), func(name string, entry fs.DirEntry, err error) error {
			if err == nil && (entry.Name() == "internal" || entry.Name() == "testdata") {
				return fs.SkipDir
			}
			if err != nil || !strings.HasSuffix(name, ".go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
			if err == nil && file.Name.Name != "main" && file.Name.Name != "main_test" {
				folder, _ := filepath.Rel(testenv.Root(), filepath.Dir(name))
				if packages[folder] == nil {
					packages[folder] = map[string]*ast.File{}
				}
				packages[folder][entry.Name()] = file
			}
			return err
		}))
	}
	return packages
}

func TestEveryPublicPackageHasAnExample(t *testing.T) {
	isExample := func(declaration ast.Decl) bool {
		function, ok := declaration.(*ast.FuncDecl)
		return ok && strings.HasPrefix(function.Name.Name, "Example")
	}
	for folder, files := range publicFiles(t) {
		found := false
		for _, file := range files {
			found = found || slices.ContainsFunc(file.Decls, isExample)
		}
		if !found {
			t.Errorf("%s has no Example", folder)
		}
	}
}

func TestNoExportedSignatureHasAnInternalType(t *testing.T) {
	for folder, files := range publicFiles(t) {
		for name, file := range files {
			if strings.HasSuffix(name, "_test.go") {
				continue
			}
			internal := map[string]bool{}
			for _, spec := range file.Imports {
				imported := strings.Trim(spec.Path.Value, `"`)
				internal[path.Base(imported)] = strings.Contains(imported, "/internal/")
			}
			ast.FileExports(file)
			ast.Inspect(file, func(node ast.Node) bool {
				switch node := node.(type) {
				case *ast.BlockStmt, *ast.ValueSpec:
					return false
				case *ast.FuncDecl:
					return node.Recv == nil || isExported(node.Recv.List[0].Type)
				case *ast.SelectorExpr:
					if from, ok := node.X.(*ast.Ident); ok && internal[from.Name] {
						t.Errorf("%s exports %s.%s", filepath.Join(folder, name), from.Name, node.Sel.Name)
					}
				}
				return true
			})
		}
	}
}

func isExported(receiver ast.Expr) (exported bool) {
	ast.Inspect(receiver, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok {
			exported = exported || name.IsExported()
		}
		return true
	})
	return exported
}
