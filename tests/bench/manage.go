//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
)

const cacheMisses = `pith_cache_lookups_total{result="miss"}`

// account is an API key, and the links made with it, oldest first.
type account struct {
	Secret string
	Keys   []string
}

// owner is a server as one owner calls it.
type owner struct {
	*pith
	account
}

// manage finds and changes links. One owner has the usual number, and another a tenth of that. Filling takes longest,
// so all these figures share it.
func (b *bench) manage() {
	accounts := plant(b, fmt.Sprint("owners-", b.links), b.binary, func(p *pith) []account {
		return []account{p.newAccount("small", b.links/10), p.newAccount("large", b.links)}
	})
	p := b.startPith()
	defer p.stop()
	p.settle()
	small, large := owner{p.as(accounts[0].Secret), accounts[0]}, owner{p.as(accounts[1].Secret), accounts[1]}

	small.search()
	large.search()
	small.retag(b.startEdge(p)) // first, since a cluster repeats a pause's invalidations for 30 s, and they have bystanders
	large.tagAndPause()
}

func since(began time.Time) time.Duration { return time.Since(began).Round(time.Millisecond) }

func (p *pith) newAccount(name string, links int) account {
	secret := must(pithv1.NewApiKeyServiceClient(p.conn).CreateApiKey(p.ctx, &pithv1.CreateApiKeyRequest{Owner: name})).GetSecret()
	return account{secret, p.as(secret).fill(links)}
}

// eachPage lists links to the end, and returns how long each page took.
func (p *pith) eachPage(request *pithv1.ListLinksRequest, visit func([]*pithv1.Link)) (pages timings) {
	for {
		began := time.Now()
		page := must(p.links.ListLinks(p.ctx, request))
		pages = append(pages, time.Since(began))
		visit(page.GetLinks())
		request.PageToken = page.GetNextPageToken()
		if request.GetPageToken() == "" {
			return pages
		}
	}
}

func keysOf(links []*pithv1.Link) (keys []string) {
	for _, l := range links {
		keys = append(keys, l.GetKey())
	}
	return keys
}

// search looks for the owner's oldest link, by the part of its target that no other has.
func (o *owner) search() {
	_, query, _ := strings.Cut(target(0), "some-title-")
	var found []string
	began := time.Now()
	pages := o.eachPage(&pithv1.ListLinksRequest{Query: query[:16]}, func(links []*pithv1.Link) {
		found = append(found, keysOf(links)...)
	})
	if !slices.Equal(found, o.Keys[:1]) {
		panic(fmt.Sprint("the search found ", found))
	}
	fmt.Printf("search: one old link among %d takes %s, in %d pages of at most %s\n", len(o.Keys), since(began), len(pages), pages.quantile(1))
}

// change applies one change to links, a full batch at a time.
func (o *owner) change(keys []string, change *pithv1.BatchUpdateLinksRequest) {
	for batch := range slices.Chunk(keys, batchSize) {
		request := proto.CloneOf(change)
		for _, key := range batch {
			request.Links = append(request.Links, &pithv1.LinkName{Key: key})
		}
		for _, result := range must(o.links.BatchUpdateLinks(o.ctx, request)).GetResults() {
			if result.GetError() != nil {
				panic(fmt.Sprint("a link was not changed: ", result.GetError()))
			}
		}
	}
}

// tagAndPause tags every fiftieth link, so that the tag's links lie all over the store.
func (o *owner) tagAndPause() {
	tagged, tag := oneIn(50, o.Keys), []string{"campaign"}
	o.change(tagged, &pithv1.BatchUpdateLinksRequest{AddTags: tag})
	o.settle()

	var plain, byTag timings
	for range 200 {
		plain, byTag = append(plain, o.firstPage(nil)), append(byTag, o.firstPage(tag))
	}
	fmt.Printf("tag: the very first page takes %s, and an unfiltered one %s\n", byTag[:1].quantile(0), plain[:1].quantile(0))
	fmt.Printf("tag: among %d links, a first page takes %s, which is %.2f of an unfiltered one's %s\n",
		len(o.Keys), byTag.quantile(.5), byTag.quantile(.5).Seconds()/plain.quantile(.5).Seconds(), plain.quantile(.5))

	began, paused := time.Now(), 0
	o.eachPage(&pithv1.ListLinksRequest{Tag: tag, PageSize: batchSize}, func(links []*pithv1.Link) {
		o.change(keysOf(links), &pithv1.BatchUpdateLinksRequest{Pause: true})
		paused += len(links)
	})
	fmt.Printf("pause: listing and pausing a tag's %d links takes %s\n", paused, since(began))
	if refused := onceEach(tagged).once(o.http).failures; paused != len(tagged) || refused != len(tagged) {
		panic(fmt.Sprintf("of %d links, %d were paused, and %d no longer redirect", len(tagged), paused, refused))
	}
}

func (o *owner) firstPage(tags []string) time.Duration {
	const size = 50
	began := time.Now()
	page := must(o.links.ListLinks(o.ctx, &pithv1.ListLinksRequest{Tag: tags, PageSize: size}))
	if len(page.GetLinks()) != size {
		panic(fmt.Sprintf("a first page has %d links; -links must be at least 2500", len(page.GetLinks())))
	}
	return time.Since(began)
}

// retag counts the cached links that a change costs. A change that visitors do see shows that the count can rise.
func (o *owner) retag(edge *pith) {
	defer edge.stop()
	o.cache(o.Keys)
	edge.cache(o.Keys)
	report := func(what string, keys []string, change *pithv1.BatchUpdateLinksRequest) {
		began := time.Now()
		o.change(keys, change)
		took := since(began)
		time.Sleep(time.Second) // in which a change is promised to reach an edge
		fmt.Printf("cache: %s %d links takes %s, and evicts %.0f at the server and %.0f at its edge\n", what, len(keys), took, o.misses(keys), edge.misses(keys))
	}
	report("retagging", o.Keys, &pithv1.BatchUpdateLinksRequest{AddTags: []string{"retagged"}})
	report("for comparison, resuming", o.Keys[:100], &pithv1.BatchUpdateLinksRequest{Resume: true})
}

// cache visits links until all are in the cache, which may turn one away at first.
func (p *pith) cache(keys []string) {
	for range 20 {
		if p.misses(keys) == 0 {
			return
		}
	}
	panic(p.name + " does not keep the links in its cache")
}

func (p *pith) misses(keys []string) float64 {
	before := p.metric(cacheMisses)
	p.redirected(onceEach(keys).once(p.http))
	return p.metric(cacheMisses) - before
}
