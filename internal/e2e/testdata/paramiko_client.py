"""Join standard input and output to a shell on HOST PORT, through paramiko."""

import os
import select
import sys
import tty

import paramiko

transport = paramiko.Transport((sys.argv[1], int(sys.argv[2])))
transport.start_client()
transport.auth_none("play")
channel = transport.open_session()
if os.isatty(0):
    tty.setraw(0)
    channel.get_pty(os.environ["TERM"], *os.get_terminal_size(0))
channel.invoke_shell()

while True:
    ready, _, _ = select.select([channel, 0], [], [])
    if channel not in ready:
        channel.sendall(os.read(0, 4096))
    elif output := channel.recv(4096):
        sys.stdout.buffer.write(output)
        sys.stdout.buffer.flush()
    else:
        sys.exit(channel.recv_exit_status())
