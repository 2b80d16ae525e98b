// Package statemachine tests the services together, since most errors in the guards lie
// where two features meet. It has only tests.
//
// Teachers, students and guests do random things on a real database and a fake clock. The
// test keeps a model of what must be true, and compares the server with it after every
// step. A seed decides the steps. When a check fails, the test removes the steps that the
// failure does not need, and prints the rest.
//
//	go test ./internal/app/statemachine                      # fixed seeds
//	go test ./internal/app/statemachine -seed 7              # one seed
//	go test ./internal/app/statemachine -fresh 10m -timeout 0
//
// The server's own random choices, such as guests' names and random mazes, do not come from
// the seed. A failure that depends on one of them may need -count to happen again. Once it is
// fixed, add its steps to found_test.go, because a seed's steps change with the table of actions.
//
// # Adding an action
//
// Write a function in the file for its topic, and add a line to the table in
// actions_test.go. The function chooses with pick and machine.chance, calls a service, and
// passes the error to machine.did. If the service agreed, it updates the model. It returns
// whether it succeeded, and the test fails if an action never does. Let it try things that
// should be refused: judging the result is the checks' job.
//
// # Adding a check
//
// Write a function that calls machine.failf, and add a line to the table in checks_test.go.
// It must take what is true from the model, and never from the server. If it needs to know
// what an action was given, add a field to the outcome type. Then break the product for a
// moment, to see that the check can fail.
package statemachine
