// Package grading has what a server and a grader share when they mark students' programs:
// the form of a hand-in, the messages between them, and the rules of scoring.
//
// The server never runs a student's program. A grader fetches the [Work] of an assignment,
// runs each [Program] on a machine of its own, and sends back a [Report] of the moves that the
// program made. The server replays those moves, and scores them.
package grading
