# Reads lines of a JDK, a case, a binding and its figure in `unit`, and prints a Markdown table.
function cell(row, binding) {
    return (row, binding) in figure ? sprintf("%.1f (%.2f)", figure[row, binding], figure[row, "Ours"] / figure[row, binding]) : ""
}
{
    row = $1 " | " $2
    figure[row, $3] = $4
    if ($3 == "Ours") rows[++count] = row
}
END {
    print "| JDK | Case | Ours, " unit " | java.lang.foreign | JNA | zstd-jni, sqlite-jdbc |"
    print "|---|---|--:|--:|--:|--:|"
    for (i = 1; i <= count; i++) {
        row = rows[i]
        printf "| %s | %.1f | %s | %s | %s |\n", row, figure[row, "Ours"], cell(row, "Foreign"), cell(row, "Jna"), cell(row, "Written")
    }
    print "\nIn brackets, ours as a ratio to that binding."
}
