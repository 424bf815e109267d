package api

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/danielgtaylor/huma/v2"

	"tasuki/db"
	"tasuki/handlers/respond"
)

var errTooMuch = errors.New("the body has more values or more text than any call takes")

// boundedJSON looks at how much a body holds before it makes anything of it.
var boundedJSON = huma.Format{
	Marshal: huma.DefaultJSONFormat.Marshal,
	Unmarshal: func(body []byte, into any) error {
		if holdsTooMuch(body) {
			return errTooMuch
		}
		return json.Unmarshal(body, into)
	},
}

func holdsTooMuch(body []byte) bool {
	var amount respond.Amount
	tokens := json.NewDecoder(bytes.NewReader(body))
	tokens.UseNumber() // or one out of range would end the count
	for {
		token, err := tokens.Token()
		if err != nil {
			return false // it has ended, or is not JSON
		}
		text, _ := token.(string)
		if amount.Add(text) != nil {
			return true
		}
	}
}

const mostErrors = 50

// shortenProblem keeps a refusal from being larger than the call. Each error would quote all the object that it is in.
func shortenProblem(_ huma.Context, _ string, answer any) (any, error) {
	problem, ok := answer.(*huma.ErrorModel)
	if !ok {
		return answer, nil
	}
	problem.Errors = problem.Errors[:min(len(problem.Errors), mostErrors)]
	for _, detail := range problem.Errors {
		switch value := detail.Value.(type) {
		case string:
			detail.Value = db.Clip(value, db.MaxTitle)
		case []any, map[string]any:
			detail.Value = nil
		}
	}
	return problem, nil
}
