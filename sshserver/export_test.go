package sshserver

// ReserveSize is exported for the tests.
const ReserveSize = reserveSize
