package cli

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"
)

// variables gives every flag an environment variable: --base-url is PITH_BASE_URL. A flag tagged `scoped` chooses what
// one command acts on, so its variable names the command too: nobody sets PITH_EXPORT_ALL by accident.
//
// It stands in for kong's own variables, which take an empty one for a value and fail on a bad one that a flag
// overrides.
type variables struct {
	getenv func(string) string
	names  map[*kong.Value]string
}

func (v *variables) name(parser *kong.Kong) error {
	v.names = map[*kong.Value]string{}
	spell := strings.NewReplacer("-", "_", " ", "_")
	for _, command := range parser.Model.Leaves(false) {
		for _, flag := range command.Flags {
			name := "pith " + flag.Name
			if flag.Tag.Has("scoped") {
				name = command.FullPath() + " " + flag.Name
			}
			v.names[flag.Value] = strings.ToUpper(spell.Replace(name))
		}
	}
	return nil
}

// resolve is asked only about the chosen command's flags, and only about those that the arguments leave out.
func (v *variables) resolve(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
	name, named := v.names[flag.Value]
	if !named || v.getenv(name) == "" {
		return nil, nil
	}
	// kong decodes the value again, but by then can't say where it came from.
	value := v.getenv(name)
	trial := &kong.DecodeContext{Value: flag.Value, Scan: kong.Scan().PushTyped(value, kong.FlagValueToken)}
	target := reflect.New(flag.Target.Type()).Elem()
	if target.Kind() == reflect.Pointer {
		target.Set(reflect.New(target.Type().Elem()))
	}
	if err := flag.Mapper.Decode(trial, target); err != nil {
		return nil, fmt.Errorf("%w (from %s)", err, name)
	}
	return value, nil
}

func (v *variables) help(value *kong.Value) string {
	if name, named := v.names[value]; named {
		return fmt.Sprintf("%s ($%s)", value.Help, name)
	}
	return value.Help
}
