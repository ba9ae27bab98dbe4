# They run inside other projects, which test_hosts.py starts.
collect_ignore = ["hosts"]
