package main

import (
	"regexp"
	"strings"
	"text/template"

	"google.golang.org/protobuf/compiler/protogen"
)

func templateFuncs() template.FuncMap {
	return template.FuncMap{
		"camel":         camel,
		"snake":         snake,
		"upper":         strings.ToUpper,
		"stem":          func(path string) string { return strings.TrimSuffix(path, ".proto") },
		"jsdoc":         jsdoc,
		"javadoc":       javadoc,
		"javaType":      javaType,
		"docstring":     docstring,
		"pythonType":    pythonType,
		"pythonDefault": pythonDefault,
		"pythonMember":  pythonMember,
		"pythonWire":    pythonWire,
		"pythonImports": pythonImports,
		"pythonMethods": pythonMethods,
	}
}

// camel turns ListApiKeys into listApiKeys.
func camel(name string) string { return strings.ToLower(name[:1]) + name[1:] }

// snake turns ListApiKeys into list_api_keys.
func snake(name string) string {
	return strings.ToLower(regexp.MustCompile(`([a-z0-9])([A-Z])`).ReplaceAllString(name, "${1}_$2"))
}

// reflow puts prefix before each line of a comment but the first.
func reflow(comment protogen.Comments, prefix string) string {
	lines := strings.Split(strings.TrimSpace(string(comment)), "\n")
	for i := 1; i < len(lines); i++ {
		lines[i] = strings.TrimRight(prefix+strings.TrimSpace(lines[i]), " ")
	}
	return strings.Join(lines, "\n")
}

// jsdoc is a method's comment in TypeScript.
func jsdoc(comment protogen.Comments) string {
	return "/**\n   * " + strings.ReplaceAll(reflow(comment, "   * "), "*/", `*\/`) + "\n   */"
}
