# Prints the reason and the name of each skipped test in Surefire's XML reports, with a tab between them.

function attribute(name) {
    return match($0, " " name "=\"[^\"]*\"") ? substr($0, RSTART + length(name) + 3, RLENGTH - length(name) - 4) : ""
}

/<testcase / {
    class = attribute("classname")
    sub(/.*[.]/, "", class)
    test = class "." attribute("name")
    sub(/[(][^)]*[)]/, "", test)
}

# A test that was disabled has a message, and one that gave up has its exception as text.
/<skipped/ {
    reason = attribute("message")
    if (reason == "") {
        reason = $0
    }
    sub(/.*((Assumption failed|TestAbortedException):| ==&gt;) /, "", reason)
    print reason "\t" test
}
