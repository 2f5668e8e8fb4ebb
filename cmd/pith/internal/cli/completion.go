package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// The scripts ask the program itself for words, so they never fall behind it. Where it has none, they offer files.
const (
	bashScript = `_pith() {
  COMPREPLY=($("$1" __complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _pith pith`

	zshScript = `#compdef pith
_pith() {
  local -a found
  found=(${(f)"$(${words[1]} __complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  compadd -a found || _files
}
if [ "$funcstack[1]" = _pith ]; then _pith "$@"; else compdef _pith pith; fi`

	fishScript = `function __pith_words
    set -l current (commandline -ct)
    pith __complete (commandline -opc)[2..] "$current"; or __fish_complete_path "$current"
end
complete -c pith -f -a '(__pith_words 2>/dev/null)'`
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of ${enum}."`
}

func (*completionCommand) Help() string {
	return "Add to ~/.bashrc or ~/.zshrc:\n\n\tsource <(pith completion bash)\n\nor to config.fish:\n\n\tpith completion fish | source"
}

func (c *completionCommand) Run(p *process) error {
	_, err := fmt.Fprintln(p.stdout, map[string]string{"bash": bashScript, "zsh": zshScript, "fish": fishScript}[c.Shell])
	return err
}

// completeCommand prints what the last of its words could become, and fails if there is nothing.
type completeCommand struct {
	Words []string `arg:""`
}

func (c *completeCommand) Run(p *process, parsed *kong.Context) error {
	before, partial := c.Words[:len(c.Words)-1], c.Words[len(c.Words)-1]
	found := slices.DeleteFunc(candidates(parsed.Model.Node, before, partial), func(word string) bool {
		return word == "" || !strings.HasPrefix(word, partial)
	})
	if len(found) == 0 {
		return fmt.Errorf("nothing completes %q", partial)
	}
	_, err := fmt.Fprintln(p.stdout, strings.Join(found, "\n"))
	return err
}

func candidates(command *kong.Node, before []string, partial string) (words []string) {
	var awaited *kong.Value // the flag whose value comes next
	arguments := 0
	for _, word := range before {
		child := slices.IndexFunc(command.Children, func(child *kong.Node) bool { return child.Name == word })
		flag := slices.IndexFunc(command.Flags, func(flag *kong.Flag) bool { return word == "--"+flag.Name || word == "-"+string(flag.Short) })
		switch {
		case word == "=": // bash makes three words of --role=edge
		case awaited != nil:
			awaited = nil
		case child >= 0:
			command = command.Children[child]
		case flag >= 0 && !command.Flags[flag].IsBool():
			awaited = command.Flags[flag].Value
		case !strings.HasPrefix(word, "-"):
			arguments++
		}
	}
	switch {
	case awaited != nil:
		return awaited.EnumSlice()
	case strings.HasPrefix(partial, "-"):
		for _, flag := range slices.Concat(command.AllFlags(true)...) {
			words = append(words, "--"+flag.Name)
		}
	case arguments < len(command.Positional):
		return command.Positional[arguments].EnumSlice()
	default:
		for _, child := range command.Children {
			if !child.Hidden {
				words = append(words, child.Name)
			}
		}
	}
	return words
}
