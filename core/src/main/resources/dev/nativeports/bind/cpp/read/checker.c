/*
 * Lists the functions of a C++ file that cannot be compiled: on each line the file's name that #line gives one, a tab and the error.
 *
 * A compiler reports a template's instance that fails only for the first function that needs it. This follows the calls of each.
 *
 * Arguments: libclang, the file, and clang's own arguments.
 */

static void *unit, *checked;

/* By an instance of a template, its error or SOUND. */
static Table verdicts;
static const char SOUND[] = "";

/* An error's own place comes first, and then those of the requests that led to it, from the innermost on. */
static struct Error { void *file; unsigned offset; const char *text; int is_request, is_tolerated; } *errors;
static size_t error_count;

static void put(Location where, const char *error) {
    String file;
    getPresumedLocation(where, &file, NULL, NULL);
    printf("%s\t%.*s\n", getCString(file), (int) strcspn(error, "\r\n"), error);
    disposeString(file);
}

/* It says whether that is in the file which is checked. */
static int note(Location where, const char *text, int is_request, int is_tolerated) {
    struct Error *error;
    errors = require(realloc(errors, (error_count + 1) * sizeof *errors), "memory");
    error = &errors[error_count++];
    error->text = text;
    error->is_request = is_request;
    error->is_tolerated = is_tolerated;
    getExpansionLocation(where, &error->file, NULL, NULL, &error->offset);
    return File_isEqual(error->file, checked);
}

/* An error is noted wherever an instance was requested on the way to it, and is due to the outermost request. */
static void note_error(void *diagnostic) {
    const char *text = getCString(getDiagnosticSpelling(diagnostic));
    void *notes = getChildDiagnostics(diagnostic);
    Location cause = getDiagnosticLocation(diagnostic);
    /* One that an option could turn off leaves its function valid. */
    int is_tolerated = *getCString(getDiagnosticOption(diagnostic, NULL)) != 0;
    unsigned i;
    note(cause, text, 0, is_tolerated);
    for (i = 0; i < getNumDiagnosticsInSet(notes); i++) {
        void *each = getDiagnosticInSet(notes, i);
        String said = getDiagnosticSpelling(each);
        int requests = strstr(getCString(said), "requested here") || strstr(getCString(said), "required here");
        if (requests && note(getDiagnosticLocation(each), text, 1, is_tolerated)) {
            cause = getDiagnosticLocation(each);
        }
        disposeString(said);
    }
    put(cause, text);
}

static int covers(Cursor cursor, const struct Error *error) {
    Range extent = getCursorExtent(cursor);
    void *file;
    unsigned start, end;
    getExpansionLocation(getRangeStart(extent), &file, NULL, NULL, &start);
    getExpansionLocation(getRangeEnd(extent), NULL, NULL, NULL, &end);
    return error->offset >= start && error->offset <= end && File_isEqual(error->file, file);
}

static const char *error_in(Cursor cursor) {
    size_t i;
    for (i = 0; i < error_count; i++) {
        if (covers(cursor, errors + i)) {
            return errors[i].text;
        }
    }
    return "it needs an instance of a template that has errors";
}

/* Follows an error's requests inwards, and gives the verdict on the instance that has it. */
static int follow(Cursor cursor, Cursor parent, void *data) {
    struct Error *request = data, *inner = request - 1;
    Cursor target;
    if (!covers(cursor, request)) {
        return NEXT;
    }
    target = getCursorReferenced(cursor);
    if ((cursor.kind != CALL && cursor.kind != NAME) || !is_function(target.kind) || !covers(target, inner)) {
        return DESCEND;
    } else if (inner->is_request) {
        visitChildren(target, follow, inner);
    } else {
        *place_in(&verdicts, target.data[0]) = inner->text;
    }
    return STOP;
}

static int find_failure(Cursor cursor, Cursor parent, void *found);

static const char *verdict_on(Cursor function) {
    const char *verdict = *place_in(&verdicts, function.data[0]);
    if (!verdict) {
        /* It may call itself. */
        *place_in(&verdicts, function.data[0]) = verdict = SOUND;
        if (isInvalidDeclaration(function)) {
            verdict = error_in(function);
        } else if (!Cursor_isNull(getSpecializedCursorTemplate(function))) {
            visitChildren(function, find_failure, &verdict);
        }
        *place_in(&verdicts, function.data[0]) = verdict;
    }
    return verdict;
}

static int find_false(Cursor cursor, Cursor parent, void *found) {
    void *value = Cursor_Evaluate(cursor);
    if (value && EvalResult_getKind(value) == AN_INTEGER && EvalResult_getAsLongLong(value) == 0) {
        *(const char **) found = error_in(parent);
    }
    return STOP;
}

static int find_failure(Cursor cursor, Cursor parent, void *data) {
    const char **found = data;
    if (cursor.kind == STATIC_ASSERT) {
        visitChildren(cursor, find_false, found);
    } else if (cursor.kind == CALL || cursor.kind == NAME) {
        Cursor target = getCursorReferenced(cursor);
        if (is_function(target.kind) && target.kind != FUNCTION_TEMPLATE) {
            *found = verdict_on(target);
        } else if (isInvalidDeclaration(target) || isInvalidDeclaration(getCursorSemanticParent(target))) {
            *found = error_in(target);
        }
    }
    return *found == SOUND ? DESCEND : STOP;
}

/* Clang is silent about what mentions a class that has failed, and leaves the expression without a type. */
static int find_untyped(Cursor cursor, Cursor parent, void *data) {
    const char **found = data;
    Type type = getCanonicalType(getCursorType(cursor));
    Cursor class = getTypeDeclaration(type.kind == T_POINTER ? getPointeeType(type) : type);
    if (is_record(class.kind) && isInvalidDeclaration(class)) {
        *found = error_in(class);
    }
    return *found == SOUND ? DESCEND : STOP;
}

static int visit(Cursor cursor, Cursor parent, void *unused) {
    const char *verdict = SOUND;
    if (!is_function(cursor.kind)) {
        return cursor.kind == LINKAGE || cursor.kind == UNEXPOSED || cursor.kind == STRUCT ? DESCEND : NEXT;
    }
    if (cursor.kind != FUNCTION_TEMPLATE && !visitChildren(cursor, find_failure, &verdict)) {
        visitChildren(cursor, find_untyped, &verdict);
    }
    if (verdict != SOUND) {
        put(getCursorLocation(cursor), verdict);
    }
    return NEXT;
}

int main(int count, char **arguments) {
    unsigned i;
    unit = parse(arguments[1], arguments[2], arguments + 3, count - 3, 0, NULL, 0);
    checked = getFile(unit, arguments[2]);
    for (i = 0; i < getNumDiagnostics(unit); i++) {
        if (getDiagnosticSeverity(getDiagnostic(unit, i)) >= AN_ERROR) {
            note_error(getDiagnostic(unit, i));
        }
    }
    for (i = 0; i < error_count; i++) {
        if (errors[i].is_tolerated && errors[i].is_request && File_isEqual(errors[i].file, checked)) {
            visitChildren(getTranslationUnitCursor(unit), follow, errors + i);
        }
    }
    if (error_count > 0) {
        visitChildren(getTranslationUnitCursor(unit), visit, NULL);
    }
    return 0;
}
