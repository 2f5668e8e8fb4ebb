package link

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
	"github.com/pith-link/pith/internal/apierror"
)

func FuzzKey(f *testing.F) {
	for _, seed := range []string{
		"a", "7", "Spring_sale-2", "V1", "v1", "v12", "", "-a", "_a", "a b", "a/b", "a.b", "a:b", "a\n", "é", "a\xff",
		strings.Repeat("k", 64), strings.Repeat("k", 65),
	} {
		f.Add(seed)
	}
	rule := regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$`)
	f.Fuzz(func(t *testing.T, name string) {
		allowed, err := rule.MatchString(name) && name != "v1", CheckAlias("custom_alias", name)
		require.Equal(t, allowed, IsKey(name))
		if allowed {
			require.NoError(t, err)
			return
		}
		require.Equal(t, pithv1.ErrorReason_INVALID_ALIAS, apierror.ReasonOf(err))
		require.Equal(t, "custom_alias", apierror.From(err).Field)
	})
}

func TestRefusalOfAnAliasNamesItsCause(t *testing.T) {
	for name, cause := range map[string]string{"café": "'é'", strings.Repeat("k", 65): "1 to 64", "v1": "API", "-a": "start"} {
		assert.ErrorContains(t, CheckAlias("custom_alias", name), cause)
	}
}

func TestOwnersAndTexts(t *testing.T) {
	for _, owner := range []string{"a", "Équipe web", strings.Repeat("o", MaxOwnerBytes)} {
		assert.NoError(t, CheckOwner(owner))
	}
	for _, owner := range []string{"", " ", " a", "a ", "a\x00b", "a\nb", strings.Repeat("o", MaxOwnerBytes+1)} {
		assert.Equal(t, pithv1.ErrorReason_INVALID_VALUE, apierror.ReasonOf(CheckOwner(owner)), "%q", owner)
	}
	longest := strings.Repeat("t", MaxTextBytes)
	assert.NoError(t, CheckText("title", longest))
	assert.Equal(t, pithv1.ErrorReason_INVALID_VALUE, apierror.ReasonOf(CheckText("title", longest+"t")))
}
