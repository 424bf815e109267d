// Package api is the JSON API. It calls the same verbs as the pages.
package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"tasuki/db"
	"tasuki/db/stores"
	"tasuki/handlers/respond"
	"tasuki/views/ui"
)

const (
	prefix            = "/api/v1"
	idempotencyHeader = "Idempotency-Key"
)

type server struct {
	*stores.Stores
	api huma.API
}

// Register hands each of the API's routes to handle.
func Register(s *stores.Stores, handle func(pattern string, handler http.Handler)) {
	config := huma.DefaultConfig("Tasuki", "1")
	// Turn off huma's own pages and links: its viewer would load scripts from outside, and its schema links
	// would be made from the Host header.
	config.OpenAPIPath, config.DocsPath, config.SchemasPath = "", "", ""
	config.CreateHooks = nil
	config.Formats = map[string]huma.Format{"application/json": boundedJSON, "json": boundedJSON}
	config.Transformers = []huma.Transformer{shortenProblem}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	config.Security = []map[string][]string{{"token": {}}}
	api := &server{s, humago.New(mux(handle), config)}
	api.api.UseMiddleware(api.authenticate)
	api.registerTasks()
	api.registerComments()
	api.registerForms()
	api.registerCollections()
	api.registerFinding()
	handle("GET "+prefix+"/openapi.json", http.HandlerFunc(api.document))
}

// mux lets huma register through the application's own list of routes, and is never served itself.
type mux func(pattern string, handler http.Handler)

func (m mux) HandleFunc(pattern string, handler func(http.ResponseWriter, *http.Request)) {
	m(pattern, http.HandlerFunc(handler))
}

func (m mux) ServeHTTP(w http.ResponseWriter, r *http.Request) { http.NotFound(w, r) }

func (s *server) document(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	_ = s.api.Marshal(w, "application/json", s.api.OpenAPI()) // fails only if the client has gone
}

// Unknown answers a call that the API does not have with a problem document, where a person would get a page.
func Unknown(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(http.StatusNotFound)
	problem := huma.Error404NotFound("The API has no such method and address. See " + prefix + "/openapi.json.")
	_ = json.NewEncoder(w).Encode(problem) // fails only if the client has gone
}

// A call is a request's context, and the view of the token's owner.
type call struct {
	context.Context
	*ui.View
}

type (
	viewKey        struct{}
	idempotencyKey struct{}
)

// authenticate takes a token only. A cookie opens nothing here, so no other site can use a browser's sign-in.
func (s *server) authenticate(ctx huma.Context, next func(huma.Context)) {
	scheme, secret, _ := strings.Cut(ctx.Header("Authorization"), " ")
	visit, err := s.Org.Authenticate(ctx.Context(), db.TokenAPI, secret)
	switch {
	case errors.Is(err, db.ErrSignedOut) || !strings.EqualFold(scheme, "Bearer"):
		ctx.SetHeader("WWW-Authenticate", "Bearer")
		const advice = "Send a personal token, made under My settings, as: Authorization: Bearer TOKEN"
		_ = huma.WriteErr(s.api, ctx, http.StatusUnauthorized, advice)
	case err != nil:
		_ = huma.WriteErr(s.api, ctx, respond.Status(err), "The token could not be checked.")
	default:
		ctx = huma.WithValue(ctx, idempotencyKey{}, ctx.Header(idempotencyHeader))
		next(huma.WithValue(ctx, viewKey{}, ui.NewView(visit, ctx.Header("Accept-Language"), s.Now())))
	}
}

// submitting makes a call take effect once, if it came with a key.
func submitting(ctx context.Context, caller db.PersonID, operation string, input any) context.Context {
	key, _ := ctx.Value(idempotencyKey{}).(string)
	if key == "" {
		return ctx
	}
	content, _ := json.Marshal(input) // it has just been read from JSON
	return db.WithSubmission(ctx, db.NewSubmission(caller, key, operation, string(content)))
}

type answer[T any] struct{ Body T }

// operation registers a handler, and turns its errors into problem documents by the pages' own table.
func operation[In, Out any](s *server, op huma.Operation, handle func(call, *In) (Out, error)) {
	op.Path = prefix + op.Path
	op.MaxBodyBytes = cmp.Or(op.MaxBodyBytes, respond.MaxFormBytes)
	if op.Method != http.MethodGet {
		op.Parameters = []*huma.Param{{
			Name: idempotencyHeader, In: "header", Schema: &huma.Schema{Type: huma.TypeString},
			Description: "Any text. The same call under the same key takes effect once.",
		}}
	}
	huma.Register(s.api, op, func(ctx context.Context, in *In) (*answer[Out], error) {
		view, _ := ctx.Value(viewKey{}).(*ui.View)
		out, err := handle(call{submitting(ctx, view.By.ID, op.OperationID, in), view}, in)
		err = db.UnlessRepeated(err)
		if err == nil {
			return &answer[Out]{out}, nil
		}
		problem := &huma.ErrorModel{Status: respond.Status(err)}
		problem.Title = http.StatusText(problem.Status)
		problem.Detail, _ = view.Explain(err)
		return nil, problem
	})
}

func get(id, path, summary string) huma.Operation {
	return huma.Operation{OperationID: id, Method: http.MethodGet, Path: path, Summary: summary}
}

func post(id, path, summary string, status int) huma.Operation {
	return huma.Operation{OperationID: id, Method: http.MethodPost, Path: path, Summary: summary, DefaultStatus: status}
}

// questionnaire is a post that can hold all of a form's questions, or all of their answers.
func questionnaire(id, path, summary string, status int) huma.Operation {
	op := post(id, path, summary, status)
	op.MaxBodyBytes = respond.MaxQuestionnaireBytes
	return op
}

// Page is a stretch of a list.
type Page[T any] struct {
	Items []T    `json:"items" nullable:"false"`
	Next  string `json:"next,omitempty" doc:"Pass it as cursor, with the same filters, for the rest. Absent at the end."`
}

func pageOf[From, To any](rows []From, convert func(*From) To) Page[To] {
	items := make([]To, len(rows))
	for i := range rows {
		items[i] = convert(&rows[i])
	}
	return Page[To]{Items: items}
}
