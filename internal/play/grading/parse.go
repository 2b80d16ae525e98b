package grading

import (
	"bytes"
	"encoding/json"

	"warren/internal/text/safe"
)

// MaxBundle is the most bytes that a server reads of a program in JSON. It allows for the files in
// base 64, with their names and a command.
const MaxBundle = MaxBytes*4/3 + 64<<10

// The most JSON tokens in a message. Its bytes alone do not limit its memory, because
// a list of empty values takes thirty times its length once it is decoded.
const (
	maxBundleTokens = 2 * maxCommandBytes
	// The largest assignment has 200,000 cells with its practice levels, and so allows about 900,000 moves.
	maxReportTokens = 1_000_000
)

// ParseBundle reads a program in JSON, as warren submit sends it. It does not [Program.Check] it.
func ParseBundle(data []byte) (Program, error) {
	return parse[Program](data, maxBundleTokens, "That is not a bundle as warren submit sends it. To hand in one file, type submit TASK FILENAME.")
}

// ParseReport reads a report in JSON.
func ParseReport(data []byte) (Report, error) {
	return parse[Report](data, maxReportTokens, "That is not a report as warren grade sends it.")
}

func parse[Message Program | Report](data []byte, maxTokens int, refusal safe.Error) (message Message, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber() // so that no number ends the count early by being out of range
	for tokens := 0; err == nil; tokens++ {
		if tokens > maxTokens {
			return message, refusal
		}
		_, err = decoder.Token()
	}
	if json.Unmarshal(data, &message) != nil {
		return message, refusal
	}
	return message, nil
}
