package pith_test

import (
	"context"
	"errors"
	"fmt"
	"time"

	pith "github.com/pith-link/pith/clients/go"
	pithv1 "github.com/pith-link/pith/gen/pith/v1"
)

func Example() {
	client, err := pith.New() // from PITH_SERVER and PITH_API_KEY
	if err != nil {
		panic(err)
	}
	defer client.Close()

	link, err := client.Shorten(context.Background(), &pithv1.ShortenRequest{
		LongUrl:     "https://example.com/pricing",
		CustomAlias: "pricing",
		ExpiresAt:   pith.Timestamp(time.Date(2100, time.January, 1, 0, 0, 0, 0, time.UTC)),
	})
	if err != nil {
		panic(err)
	}
	fmt.Println(link.ShortUrl, "until", pith.Time(link.ExpiresAt).Year())
	// Output: https://sho.rt/pricing until 2100
}

func ExampleError() {
	client, err := pith.New()
	if err != nil {
		panic(err)
	}
	defer client.Close()

	_, err = client.Shorten(context.Background(), &pithv1.ShortenRequest{LongUrl: "ftp://example.com"})
	if failure, ok := errors.AsType[*pith.Error](err); ok {
		fmt.Println(failure.Reason, "in", failure.Field)
	}
	// Output: INVALID_URL in long_url
}

func ExampleLinkOf() {
	client, err := pith.New()
	if err != nil {
		panic(err)
	}
	defer client.Close()

	batch, err := client.BatchShorten(context.Background(), &pithv1.BatchShortenRequest{Requests: []*pithv1.ShortenRequest{
		{LongUrl: "https://example.com/jobs", CustomAlias: "jobs"},
		{LongUrl: "https://example.com/team", CustomAlias: "our team"},
	}})
	if err != nil {
		panic(err)
	}
	for _, result := range batch.Results {
		if link, err := pith.LinkOf(result); err != nil {
			fmt.Println(pith.ReasonOf(err))
		} else {
			fmt.Println(link.ShortUrl)
		}
	}
	// Output:
	// https://sho.rt/jobs
	// INVALID_ALIAS
}

func ExampleClient_Links() {
	ctx := context.Background()
	client, err := pith.New()
	if err != nil {
		panic(err)
	}
	defer client.Close()
	for _, season := range []string{"spring", "summer", "autumn"} {
		if _, err := client.Shorten(ctx, &pithv1.ShortenRequest{LongUrl: "https://example.com/" + season}); err != nil {
			panic(err)
		}
	}

	for link, err := range client.Links(ctx, &pithv1.ListLinksRequest{PageSize: 2}) {
		if err != nil {
			panic(err)
		}
		fmt.Println(link.LongUrl)
		if link.LongUrl == "https://example.com/spring" {
			break
		}
	}
	// Output:
	// https://example.com/autumn
	// https://example.com/summer
	// https://example.com/spring
}
