"""Running `pbem mail` every few minutes with the system's own scheduler, a file for each."""
