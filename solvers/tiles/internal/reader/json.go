package reader

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// isJSON reports whether text is one or more JSON arrays or objects.
func isJSON(text string) bool {
	decoder := json.NewDecoder(strings.NewReader(text))
	for {
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil || value[0] != '[' && value[0] != '{' {
			return errors.Is(err, io.EOF)
		}
	}
}

// A jsonScanner feeds a scanner from JSON, whose line breaks mean nothing.
type jsonScanner struct {
	scanner
	decoder *json.Decoder
	text    string
	counted int // the offset up to which lines are counted
}

func jsonRows(text string) ([]row, error) {
	s := &jsonScanner{scanner: scanner{line: 1}, decoder: json.NewDecoder(strings.NewReader(text)), text: text}
	s.decoder.UseNumber()
	for s.decoder.More() {
		if _, err := s.value(); err != nil {
			return nil, err
		}
	}
	return s.rows, nil
}

// value reads the next value. It adds the rows in it, or returns it if it is a lone word.
func (s *jsonScanner) value() (word string, err error) {
	token, err := s.decoder.Token()
	if err != nil {
		return "", err
	}
	offset := int(s.decoder.InputOffset())
	s.line, s.counted = s.line+strings.Count(s.text[s.counted:offset], "\n"), offset
	switch token {
	case json.Delim('['):
		return "", s.array()
	case json.Delim('{'):
		return "", s.object()
	case nil, "", " ":
		return "_", nil
	}
	if word = fmt.Sprint(token); len(word) > maxLine {
		return "", tooLong(s.line)
	}
	if len(spreadOut(splitFields(word))) > 1 {
		return "", s.scanTiles(word)
	}
	return word, nil
}

func (s *jsonScanner) array() error {
	var words []string
	for s.decoder.More() {
		word, err := s.value()
		if err != nil {
			return err
		}
		if word != "" {
			words = append(words, word)
		}
		if len(words) > maxLine {
			return tooLong(s.line)
		}
	}
	if _, err := s.decoder.Token(); err != nil || len(words) == 0 {
		return err
	}
	return s.add(spreadOut(words))
}

// object reads the boards under the usual keys, and applies its width, height and goal to them.
func (s *jsonScanner) object() error {
	first, others := len(s.rows), map[string]string{}
	s.next.starts = true
	for s.decoder.More() {
		token, err := s.decoder.Token()
		if err != nil {
			return err
		}
		key := strings.ToLower(fmt.Sprint(token))
		if slices.Contains(boardNames, key) || slices.Contains(boardNames, strings.TrimSuffix(key, "s")) {
			_, err = s.value()
		} else {
			var raw json.RawMessage
			err = s.decoder.Decode(&raw)
			others[key] = strings.Trim(string(raw), `"`)
		}
		if err != nil {
			return err
		}
	}
	for i := first; i < len(s.rows); i++ {
		r := &s.rows[i]
		width, _ := strconv.Atoi(others["width"]) // anything else says nothing of the shape
		height, _ := strconv.Atoi(others["height"])
		r.shape.Width, r.shape.Height, r.goal = cmp.Or(r.shape.Width, width), cmp.Or(r.shape.Height, height), cmp.Or(r.goal, others["goal"])
	}
	_, err := s.decoder.Token()
	return err
}
