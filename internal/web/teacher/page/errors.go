package page

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strings"

	"warren/internal/app/access"
	"warren/internal/app/school"
	"warren/internal/fair"
	"warren/internal/text/safe"
	"warren/internal/web"
)

const errCrossSite = safe.Error("That form came from another site, so nothing was done.")

// These two errors have answers of their own.
var (
	errNotLoggedIn = errors.New("not logged in")
	errExposed     = errors.New("the connection is not private")
)

// refusals are the errors which mean that the actor lacks a right.
var refusals = []error{
	errCrossSite, access.ErrNotTeacher, access.ErrNotAdministrator, access.ErrNotYourClass, access.ErrNotOwner,
	access.ErrNotYourStudent, access.ErrFormerStudent,
}

func isRefusal(err error) bool {
	return slices.ContainsFunc(refusals, func(refusal error) bool { return errors.Is(err, refusal) })
}

type fieldError struct {
	error
	field string
}

func (e fieldError) Unwrap() error { return e.error }

// InField says which field of a form an error is about. It returns nil if err is nil.
func InField(field string, err error) error {
	if err == nil {
		return nil
	}
	return fieldError{err, field}
}

// withoutAdvice leaves out what a service's refusal says to type at the prompt. Unless the error is
// in a field already, it goes in the one that is named after its term.
func withoutAdvice(err error) error {
	refusal, isTerm := errors.AsType[school.TermError](err)
	if !isTerm {
		return err
	}
	inField, _ := errors.AsType[fieldError](err)
	return InField(cmp.Or(inField.field, refusal.Term), safe.Error(strings.Replace(refusal.Text, "--"+refusal.Term+" takes", "This takes", 1)))
}

type notFoundError struct{ error }

func (e notFoundError) Unwrap() error { return e.error }

// NotFound returns the error for an address that names something which does not exist.
func NotFound(message safe.Error) error { return notFoundError{message} }

// A mistake is what was wrong with a form.
type mistake struct {
	Message safe.Error
	// Field is empty if the mistake is not in one field. Label is the field's, once it has been drawn.
	Field, Label string
}

var problemPage = Parse(templates, "templates/problem.html")

// fail answers with an error: in the route's form if it is a mistake in that, and otherwise on a page of its own.
func (r *Request) fail(err error) {
	err = withoutAdvice(err)
	message, isSafe := safe.As(err)
	_, notFound := errors.AsType[notFoundError](err)
	heading := "That did not work"
	switch {
	case errors.Is(err, errNotLoggedIn):
		r.sendToLogIn()
		return
	case errors.Is(err, errExposed):
		r.explainPrivacy()
		return
	case !isSafe, errors.Is(err, fair.ErrBusy):
		r.failOnServer(err)
		return
	case isRefusal(err):
		r.status, heading = http.StatusForbidden, "That is not open to you"
	case notFound:
		r.status, heading = http.StatusNotFound, "That was not found"
	default:
		r.status = http.StatusUnprocessableEntity
		if r.admitted && r.route.Form != nil && r.mistake == nil {
			inField, _ := errors.AsType[fieldError](err)
			r.mistake = &mistake{Message: message, Field: inField.field}
			if err := r.route.Form(r); err != nil {
				r.fail(err)
			}
			return
		}
	}
	r.mistake = nil
	if err := r.Show(problemPage, struct{ Heading, Message string }{heading, message.Error()}); err != nil {
		r.failOnServer(err)
	}
}

// failOnServer answers with an error that is not the teacher's doing.
func (r *Request) failOnServer(err error) {
	web.ErrorPage(r.Writer, r.HTTP, r.log, web.Failure{Err: err, Status: http.StatusServiceUnavailable})
}
