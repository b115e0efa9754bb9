# Reads lines of a JDK, a case, a binding and its figure in `unit`, and prints a Markdown table.
function cell(row, binding,    text) {
    if (!((row, binding) in figure)) return ""
    text = sprintf("%.1f (%.2f", figure[row, binding], figure[row, "Ours"] / figure[row, binding])
    return text ((row, "Api") in figure ? sprintf(", %.2f)", figure[row, "Api"] / figure[row, binding]) : ")")
}
{
    row = $1 " | " $2
    figure[row, $3] = $4
    if ($3 == "Ours") rows[++count] = row
}
END {
    print "| JDK | Case | Exact class, " unit " | Api class | java.lang.foreign | JNA | zstd-jni, sqlite-jdbc |"
    print "|---|---|--:|--:|--:|--:|--:|"
    for (i = 1; i <= count; i++) {
        row = rows[i]
        api = (row, "Api") in figure ? sprintf("%.1f", figure[row, "Api"]) : ""
        printf "| %s | %.1f | %s | %s | %s | %s |\n", row, figure[row, "Ours"], api, cell(row, "Foreign"), cell(row, "Jna"), cell(row, "Written")
    }
    print "\nIn brackets, the exact class and then the Api class as ratios to that binding."
}
