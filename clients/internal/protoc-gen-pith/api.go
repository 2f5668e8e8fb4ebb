package main

import (
	"fmt"
	"slices"
	"strings"

	"google.golang.org/genproto/googleapis/api/annotations"
	"google.golang.org/protobuf/compiler/protogen"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
)

// api is the schema as the templates see it.
type api struct {
	Files    []*protogen.File
	Services []*protogen.Service
	RPCs     []rpc
	Messages []*protogen.Message
	Enums    []*protogen.Enum
}

func readAPI(files []*protogen.File) (*api, error) {
	var api api
	for _, file := range files {
		if file.Desc.Package() == "pith.v1" {
			api.Files = append(api.Files, file)
			api.Services = append(api.Services, file.Services...)
			api.addTypes(file.Messages, file.Enums)
		}
	}
	for _, service := range api.Services {
		for _, method := range service.Methods {
			if method.Desc.IsStreamingClient() {
				return nil, fmt.Errorf("%s streams its requests, which the clients cannot do", method.Desc.FullName())
			}
			if slices.ContainsFunc(api.RPCs, func(other rpc) bool { return other.GoName == method.GoName }) {
				return nil, fmt.Errorf("%s needs a name of its own: one client has every service's methods", method.Desc.FullName())
			}
			api.RPCs = append(api.RPCs, rpc{method})
		}
	}
	return &api, nil
}

func (a *api) addTypes(messages []*protogen.Message, enums []*protogen.Enum) {
	a.Enums = append(a.Enums, enums...)
	for _, message := range messages {
		if !message.Desc.IsMapEntry() {
			a.Messages = append(a.Messages, message)
			a.addTypes(message.Messages, message.Enums)
		}
	}
}

type rpc struct{ *protogen.Method }

// Path names the RPC on the wire.
func (r rpc) Path() string { return fmt.Sprintf("/%s/%s", r.Parent.Desc.FullName(), r.Desc.Name()) }

// SafeToRepeat holds for what the schema marks so, and for the requests that every client gives idempotency keys.
func (r rpc) SafeToRepeat() bool {
	options, _ := r.Desc.Options().(*descriptorpb.MethodOptions)
	return options.GetIdempotencyLevel() != descriptorpb.MethodOptions_IDEMPOTENCY_UNKNOWN ||
		slices.Contains([]protoreflect.Name{"ShortenRequest", "BatchShortenRequest"}, r.Input.Desc.Name())
}

// ReturnsNothing holds where a client's method should return its language's void.
func (r rpc) ReturnsNothing() bool { return r.Output.Desc.FullName() == "google.protobuf.Empty" }

// Subject is the field that a caller may give without naming it, or nil: the first one, unless it is about paging.
func (r rpc) Subject() *protogen.Field {
	if len(r.Input.Fields) == 0 || strings.HasPrefix(string(r.Input.Fields[0].Desc.Name()), "page_") {
		return nil
	}
	return r.Input.Fields[0]
}

// pager is an iterator over the items of a paged List RPC.
type pager struct {
	Name  string
	Items *protogen.Field
}

// Pager is nil unless the RPC lists things in pages.
func (r rpc) Pager() *pager {
	name, lists := strings.CutPrefix(r.GoName, "List")
	items := slices.IndexFunc(r.Output.Fields, func(f *protogen.Field) bool { return f.Desc.IsList() && f.Message != nil })
	if !lists || items < 0 || r.Output.Desc.Fields().ByName("next_page_token") == nil {
		return nil
	}
	return &pager{Name: name, Items: r.Output.Fields[items]}
}

// route is an RPC's place in the REST API.
type route struct {
	Method, Path string
	HasBody      bool
}

// Route is nil unless the RPC is in the REST API. GET /{key} is not: it answers with a redirect or a page.
func (r rpc) Route() (*route, error) {
	rule, _ := proto.GetExtension(r.Desc.Options(), annotations.E_Http).(*annotations.HttpRule)
	for method, path := range map[string]string{
		"GET": rule.GetGet(), "POST": rule.GetPost(), "PUT": rule.GetPut(), "PATCH": rule.GetPatch(), "DELETE": rule.GetDelete(),
	} {
		if !strings.HasPrefix(path, "/v1/") {
			continue
		}
		if body := rule.GetBody(); body != "" && body != "*" {
			return nil, fmt.Errorf(`%s has the body %q; the REST client can send only "*"`, r.Desc.FullName(), body)
		}
		return &route{Method: method, Path: path, HasBody: rule.GetBody() != ""}, nil
	}
	return nil, nil
}
