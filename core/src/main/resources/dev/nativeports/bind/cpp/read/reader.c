/*
 * Lists the declarations of a C++ file, one on a line: a tag, then key=value after each tab. A type is described once, on a
 * line of its own, and is then given by its number.
 *
 * Arguments: libclang, the file, a list of the files whose declarations count, where to save the parsed file or "-", and
 * clang's own arguments.
 */

#define MOST_FILES 8192
#define MOST_PARTS 128

static void *unit;
static void *files[MOST_FILES];
static int file_count;
static void *last_file;
static int last_place;

/* By a type that has been described, its number plus one. */
static Table numbers;
static size_t type_count;

static void put_text(const char *key, const char *text) {
    printf("\t%s=", key);
    for (; text && *text; text++) {
        unsigned char c = (unsigned char) *text;
        if (c < ' ' || c == '%' || c == '+') {
            printf("%%%02X", c);
        } else {
            putchar(c);
        }
    }
}

static void put_string(const char *key, String text) {
    put_text(key, getCString(text));
    disposeString(text);
}

static void put_number(const char *key, long long number) {
    printf("\t%s=%lld", key, number);
}

static void put_flag(const char *key, int set) {
    if (set) {
        put_number(key, 1);
    }
}

static int is_named(Cursor cursor, const char *prefix) {
    String name = getCursorSpelling(cursor);
    int found = strncmp(getCString(name), prefix, strlen(prefix)) == 0;
    disposeString(name);
    return found;
}

/* The place in the list of the file that has a declaration, or -1. */
static int file_of(Cursor cursor, unsigned *line) {
    void *file;
    getExpansionLocation(getCursorLocation(cursor), &file, line, NULL, NULL);
    if (file != last_file) {
        last_file = file;
        for (last_place = file_count - 1; last_place >= 0; last_place--) {
            if (file && files[last_place] && File_isEqual(file, files[last_place])) {
                break;
            }
        }
    }
    return last_place;
}

/* A function or a variable in an unnamed namespace is as good as a static one. A class there is another in each file. */
static void put_namespaces(Cursor cursor, int skips_unnamed) {
    Cursor parent = getCursorSemanticParent(cursor);
    if (!Cursor_isNull(parent) && parent.kind != UNIT) {
        put_namespaces(parent, skips_unnamed && !is_record(parent.kind));
        if (parent.kind == NAMESPACE && !Cursor_isInlineNamespace(parent) && !(skips_unnamed && Cursor_isAnonymous(parent))) {
            put_string("namespace", getCursorSpelling(parent));
        }
    }
}

static void put_place(Cursor cursor) {
    unsigned line;
    int access = getCXXAccessSpecifier(cursor);
    put_string("name", getCursorSpelling(cursor));
    put_namespaces(cursor, cursor.kind == VARIABLE || is_function(cursor.kind));
    put_number("file", file_of(cursor, &line));
    put_number("line", line);
    put_flag("protected", access == PROTECTED);
    put_flag("private", access == PRIVATE);
}

/* The qualified names of the functions, variables and constants outside classes, and of the members of those that count, by their hashes. */
static Table namesakes;

static const void *hash_of_name(Cursor cursor) {
    size_t hash = 8;
    for (; !Cursor_isNull(cursor) && cursor.kind != UNIT; cursor = getCursorSemanticParent(cursor)) {
        if (cursor.kind != LINKAGE && cursor.kind != UNEXPOSED && (cursor.kind != ENUM || hash == 8)) {
            String name = getCursorSpelling(cursor);
            const char *letter = getCString(name);
            do {
                hash = hash * 1000003 + 8 * (unsigned char) *letter;
            } while (*letter++);
            disposeString(name);
        }
    }
    return (const void *) hash;
}

static int note_namesake(Cursor cursor, Cursor parent, void *unused) {
    unsigned line;
    if (cursor.kind == FUNCTION || cursor.kind == METHOD || cursor.kind == VARIABLE || cursor.kind == FIELD || cursor.kind == ENUM_CONSTANT) {
        *place_in(&namesakes, hash_of_name(cursor)) = "";
    }
    return cursor.kind == NAMESPACE || cursor.kind == LINKAGE || cursor.kind == UNEXPOSED
            || (is_record(cursor.kind) && file_of(cursor, &line) >= 0) || (cursor.kind == ENUM && !EnumDecl_isScoped(cursor)) ? DESCEND : NEXT;
}

static int number_of(Type type);

/* The class that a declaration is a member of, or -1. */
static int outer_of(Cursor cursor) {
    Cursor parent = getCursorSemanticParent(cursor);
    return is_record(parent.kind) ? number_of(getCursorType(parent)) : -1;
}

static int put_enum_constant(Cursor cursor, Cursor parent, void *is_unsigned) {
    unsigned line;
    if (cursor.kind == ENUM_CONSTANT) {
        file_of(cursor, &line);
        put_string("constant", getCursorSpelling(cursor));
        put_number("value", is_unsigned ? (long long) getEnumConstantDeclUnsignedValue(cursor) : getEnumConstantDeclValue(cursor));
        put_number("at", line);
    }
    return NEXT;
}

static void put_enum(Cursor declaration) {
    String integer = getTypeSpelling(getCanonicalType(getEnumDeclIntegerType(declaration)));
    int is_unsigned = strncmp(getCString(integer), "unsigned", 8) == 0 || strcmp(getCString(integer), "bool") == 0;
    disposeString(integer);
    put_flag("scoped", EnumDecl_isScoped(declaration));
    put_string("text", getCursorPrettyPrinted(declaration, NULL));
    visitChildren(declaration, put_enum_constant, is_unsigned ? &is_unsigned : NULL);
}

static const char *kind_of(Type type) {
    switch (type.kind) {
    case T_VOID: return "VOID";
    case T_POINTER: return "POINTER";
    case T_REFERENCE: return "REFERENCE";
    case T_RVALUE_REFERENCE: return "RVALUE_REFERENCE";
    case T_RECORD: return "RECORD";
    case T_ENUM: return "ENUM";
    case T_FUNCTION: return "FUNCTION";
    case T_ARRAY: case T_OPEN_ARRAY: return "ARRAY";
    default: return type.kind > T_VOID && type.kind <= T_LAST_NUMBER ? "NUMBER" : "OTHER";
    }
}

/* Describes a type, after those that it is made of, unless that has been done. No line may be open. */
static int number_of(Type written) {
    Type type = getCanonicalType(written);
    Cursor declaration = getTypeDeclaration(type);
    int declared = type.kind == T_RECORD || type.kind == T_ENUM;
    int parts[MOST_PARTS], count = 0, outer = -1, i;
    if (type.kind == T_INVALID) {
        return -1;
    }
    if (*place_in(&numbers, type.data[0])) {
        return (int) (size_t) *place_in(&numbers, type.data[0]) - 1;
    }
    if (type.kind == T_POINTER || type.kind == T_REFERENCE || type.kind == T_RVALUE_REFERENCE) {
        parts[count++] = number_of(getPointeeType(type));
    } else if (type.kind == T_ARRAY || type.kind == T_OPEN_ARRAY) {
        parts[count++] = number_of(getArrayElementType(type));
    } else if (type.kind == T_ENUM) {
        parts[count++] = number_of(getEnumDeclIntegerType(declaration));
    } else if (type.kind == T_FUNCTION) {
        parts[count++] = number_of(getResultType(type));
        for (i = 0; i < getNumArgTypes(type) && count < MOST_PARTS; i++) {
            parts[count++] = number_of(getArgType(type, i));
        }
    } else if (type.kind == T_RECORD) {
        for (i = 0; i < Type_getNumTemplateArguments(type) && count < MOST_PARTS; i++) {
            parts[count++] = number_of(Type_getTemplateArgumentAsType(type, i));
        }
    }
    if (declared) {
        outer = outer_of(declaration);
    }
    *place_in(&numbers, type.data[0]) = (const char *) ++type_count;
    printf("type\tkind=%s", kind_of(type));
    put_string("spelling", getTypeSpelling(getUnqualifiedType(type)));
    put_flag("const", isConstQualifiedType(type));
    put_flag("variadic", type.kind == T_FUNCTION && isFunctionTypeVariadic(type));
    put_number("size", type.kind == T_ARRAY ? getArraySize(type) : type.kind > T_VOID && type.kind <= T_LAST_NUMBER ? Type_getSizeOf(type) : -1);
    for (i = 0; i < count; i++) {
        put_number("part", parts[i]);
    }
    if (declared) {
        Cursor definition = getCursorDefinition(declaration);
        put_place(Cursor_isNull(definition) ? declaration : definition);
        put_number("outer", outer);
        put_flag("instance", type.kind == T_RECORD && Type_getNumTemplateArguments(type) >= 0);
        put_flag("unnamed", Cursor_isAnonymous(declaration));
        if (*place_in(&namesakes, hash_of_name(declaration))) {
            put_text("keyword", declaration.kind == ENUM ? "enum" : declaration.kind == UNION ? "union" : "struct");
        }
        if (type.kind == T_ENUM) {
            put_enum(Cursor_isNull(definition) ? declaration : definition);
        }
    }
    putchar('\n');
    return (int) type_count - 1;
}

static int find_final(Cursor cursor, Cursor parent, void *found) {
    if (cursor.kind == FINAL) {
        *(Cursor *) found = cursor;
    }
    return cursor.kind == FINAL ? STOP : NEXT;
}

static int is_final(Cursor cursor) {
    Cursor word;
    return visitChildren(cursor, find_final, &word) != 0;
}

/* An instance's members can be asked for only in a derived class, so the headers are read again without the "final" of their templates. */
static Table unsealed;

static int unseal(Cursor cursor, Cursor parent, void *unused) {
    Cursor word;
    unsigned line;
    if (cursor.kind == NAMESPACE || cursor.kind == LINKAGE) {
        return DESCEND;
    } else if (file_of(cursor, &line) < 0) {
        return NEXT;
    } else if (is_class_template(cursor.kind) && visitChildren(cursor, find_final, &word) && blank(unit, word, cursor)) {
        *place_in(&unsealed, hash_of_name(cursor)) = "";
    }
    return is_record(cursor.kind) || is_class_template(cursor.kind) ? DESCEND : NEXT;
}

static int put_parameter(Cursor cursor, Cursor parent, void *unused) {
    if (cursor.kind == PARAMETER) {
        put_string("parameter", getCursorSpelling(cursor));
        put_string("written", getTypeSpelling(getCursorType(cursor)));
        put_string("declared", getCursorPrettyPrinted(cursor, NULL));
    } else if (cursor.kind >= TYPE_PARAMETER && cursor.kind <= TEMPLATE_PARAMETER) {
        put_string("templateParameter", getCursorSpelling(cursor));
        put_number("isType", cursor.kind == TYPE_PARAMETER);
        put_string("templateDeclared", getCursorPrettyPrinted(cursor, NULL));
    }
    return NEXT;
}

/* An instance has the names and the default arguments of its pattern. The owner is the class that offers the function. */
static void put_function(Cursor cursor, int owner, Cursor offer) {
    int is_template = cursor.kind == FUNCTION_TEMPLATE || is_class_template(offer.kind);
    int kind = cursor.kind == FUNCTION_TEMPLATE ? getTemplateCursorKind(cursor) : cursor.kind;
    int type = is_template ? -1 : number_of(getCursorType(cursor));
    int exceptions = getCursorExceptionSpecificationType(cursor);
    Cursor pattern = getSpecializedCursorTemplate(cursor);
    int is_instance = !Cursor_isNull(pattern);
    int is_defined = is_template || is_instance || Cursor_isFunctionInlined(cursor) || !Cursor_isNull(getCursorDefinition(cursor));
    printf("function\tkind=%s", kind == CONSTRUCTOR ? "CONSTRUCTOR" : kind == DESTRUCTOR ? "DESTRUCTOR" : kind == CONVERSION ? "CONVERSION"
            : kind == FUNCTION ? "FREE" : CXXMethod_isStatic(cursor) ? "STATIC" : "METHOD");
    put_place(cursor);
    put_number("owner", owner);
    put_number("type", type);
    put_string("result", getTypeSpelling(getResultType(getCursorType(cursor))));
    put_string("id", getCursorUSR(cursor));
    put_flag("template", is_template);
    put_flag("specialization", is_instance && pattern.kind == FUNCTION_TEMPLATE);
    put_flag("virtual", CXXMethod_isVirtual(cursor));
    put_flag("pure", CXXMethod_isPureVirtual(cursor));
    put_flag("const", CXXMethod_isConst(cursor));
    put_flag("explicit", CXXMethod_isExplicit(cursor));
    put_flag("final", is_final(cursor));
    put_flag("defaulted", CXXMethod_isDefaulted(cursor));
    put_flag("deleted", getCursorAvailability(cursor) == 2);
    put_flag("noexcept", exceptions == 1 || exceptions == 4 || exceptions == 9);
    put_number("refQualifier", Type_getCXXRefQualifier(getCursorType(cursor)));
    put_flag("friend", offer.kind == FRIEND);
    put_flag("ofPattern", is_class_template(offer.kind));
    put_flag("used", offer.kind == USING);
    if (offer.kind == VARIABLE) {
        put_string("probe", getCursorSpelling(offer));
    }
    if (!is_defined) {
        put_string("symbol", Cursor_getMangling(cursor));
    }
    visitChildren(is_instance && !is_template ? pattern : cursor, put_parameter, NULL);
    putchar('\n');
}

/* The path leads to it through members of unnamed types. */
static void put_variable(Cursor cursor, int owner, int is_used, const char *path) {
    Type declared = getCanonicalType(getCursorType(cursor));
    int type = number_of(declared);
    void *value = cursor.kind == VARIABLE && isConstQualifiedType(declared) ? Cursor_Evaluate(cursor) : NULL;
    int kind = value ? EvalResult_getKind(value) : 0;
    printf("variable");
    put_place(cursor);
    put_number("owner", owner);
    put_number("type", type);
    put_flag("static", cursor.kind == VARIABLE);
    put_flag("used", is_used);
    put_text("path", path);
    put_string("id", getCursorUSR(cursor));
    if (kind == AN_INTEGER) {
        put_number("integer", EvalResult_getAsLongLong(value));
    } else if (kind == A_REAL) {
        double real = EvalResult_getAsDouble(value);
        long long bits;
        memcpy(&bits, &real, sizeof bits);
        put_number("real", bits);
    } else if (kind == A_STRING) {
        put_text("string", EvalResult_getAsStr(value));
    }
    putchar('\n');
}

typedef struct { int owner; char path[512]; } Within;

static int put_field(Cursor cursor, void *data) {
    Within within = *(Within *) data;
    Type type = getCanonicalType(getCursorType(cursor));
    Cursor declaration = getTypeDeclaration(type);
    size_t length = strlen(within.path);
    if (type.kind != T_RECORD || !Cursor_isAnonymous(declaration)) {
        put_variable(cursor, within.owner, 0, within.path);
    } else if (getCXXAccessSpecifier(cursor) < PROTECTED) {
        if (!Cursor_isAnonymousRecordDecl(declaration)) {
            snprintf(within.path + length, sizeof within.path - length, "%s.", getCString(getCursorSpelling(cursor)));
        }
        Type_visitFields(type, put_field, &within);
    }
    return NEXT;
}

static int put_base(Cursor cursor, void *owner) {
    int type = number_of(getCursorType(cursor));
    printf("base");
    put_number("owner", *(int *) owner);
    put_number("type", type);
    put_flag("public", getCXXAccessSpecifier(cursor) < PROTECTED);
    putchar('\n');
    return NEXT;
}

static int visit(Cursor cursor, Cursor parent, void *owner);

static void put_record(Cursor cursor) {
    Type type = getCanonicalType(getCursorType(cursor));
    int number = number_of(type);
    Within within = {number, ""};
    printf("record");
    put_number("type", number);
    put_flag("final", is_final(cursor));
    putchar('\n');
    visitCXXBaseClasses(type, put_base, &number);
    Type_visitFields(type, put_field, &within);
    visitChildren(cursor, visit, &number);
}

/* What an instance is asked for by name, since libclang does not list an instance's members. */
static int put_pattern_member(Cursor cursor, Cursor parent, void *unused) {
    int named = cursor.kind == METHOD || cursor.kind == CONVERSION || (cursor.kind == FUNCTION_TEMPLATE && getTemplateCursorKind(cursor) == METHOD) || cursor.kind == VARIABLE || cursor.kind == USING;
    if (cursor.kind == BASE) {
        put_string("base", getTypeSpelling(getCursorType(cursor)));
    } else if (cursor.kind >= TYPE_PARAMETER && cursor.kind <= TEMPLATE_PARAMETER) {
        put_parameter(cursor, parent, NULL);
    } else if (named && (getCXXAccessSpecifier(cursor) < PROTECTED || CXXMethod_isVirtual(cursor))) {
        put_string("member", getCursorSpelling(cursor));
    }
    return NEXT;
}

static int put_pattern_friend(Cursor cursor, Cursor parent, void *pattern) {
    if (parent.kind == FRIEND && (cursor.kind == FUNCTION || cursor.kind == FUNCTION_TEMPLATE) && isCursorDefinition(cursor)) {
        put_function(cursor, -1, *(Cursor *) pattern);
    }
    return cursor.kind == FRIEND ? DESCEND : NEXT;
}

/* The lines of the friends that it defines follow. */
static void put_pattern(Cursor cursor) {
    printf("pattern");
    put_place(cursor);
    put_flag("final", *place_in(&unsealed, hash_of_name(cursor)) != NULL);
    put_flag("primary", cursor.kind == CLASS_TEMPLATE && isCursorDefinition(cursor));
    visitChildren(cursor, put_pattern_member, NULL);
    putchar('\n');
    visitChildren(cursor, put_pattern_friend, &cursor);
}

static void put_macro(Cursor cursor) {
    Token *tokens;
    unsigned count, i;
    tokenize(unit, getCursorExtent(cursor), &tokens, &count);
    printf("macro");
    put_place(cursor);
    for (i = 1; i < count; i++) {
        put_string("token", getTokenSpelling(unit, tokens[i]));
    }
    putchar('\n');
}

static int put_callee(Cursor cursor, Cursor parent, void *probe) {
    if (cursor.kind == CALL) {
        Cursor callee = getCursorReferenced(cursor);
        if (callee.kind == FUNCTION || callee.kind == METHOD || callee.kind == CONSTRUCTOR) {
            put_function(callee, outer_of(callee), *(Cursor *) probe);
        }
        return STOP;
    }
    return DESCEND;
}

static void put_used(Cursor cursor, int owner) {
    Cursor targets = getCursorReferenced(cursor);
    unsigned i;
    for (i = 0; i < getNumOverloadedDecls(targets); i++) {
        Cursor target = getOverloadedDecl(targets, i);
        if (is_function(target.kind)) {
            put_function(target, owner, cursor);
        } else if (target.kind == VARIABLE || target.kind == FIELD) {
            put_variable(target, owner, 1, "");
        }
    }
}

/* What a namespace takes from another. */
static void put_taken(Cursor cursor) {
    Cursor targets = getCursorReferenced(cursor);
    unsigned i;
    for (i = 0; i < getNumOverloadedDecls(targets); i++) {
        Cursor target = getOverloadedDecl(targets, i);
        int type = is_record(target.kind) || target.kind == ENUM ? number_of(getCursorType(target)) : -1;
        printf(type < 0 ? "using" : "alias");
        put_place(cursor);
        put_number("owner", -1);
        put_number("type", type);
        put_string("id", getCursorUSR(target));
        putchar('\n');
    }
}

static void put_alias(Cursor cursor, int owner) {
    Type type = getCanonicalType(getTypedefDeclUnderlyingType(cursor));
    int number = number_of(type);
    printf("alias");
    put_place(cursor);
    put_number("owner", owner);
    put_number("type", number);
    putchar('\n');
    if (type.kind == T_RECORD && is_named(cursor, "np_instance_")) {
        put_record(getTypeDeclaration(type));
    }
}

static int visit(Cursor cursor, Cursor parent, void *data) {
    int owner = *(int *) data;
    unsigned line;
    int outside, is_member_elsewhere;
    if (cursor.kind == UNEXPOSED && owner < 0 && file_of(cursor, &line) >= 0) {
        printf("unexposed");
        put_place(cursor);
        putchar('\n');
    }
    if (cursor.kind == NAMESPACE || cursor.kind == LINKAGE || cursor.kind == UNEXPOSED) {
        return DESCEND;
    }
    if ((owner < 0 && file_of(cursor, &line) < 0) || (cursor.kind != MACRO && isInvalidDeclaration(cursor))) {
        return NEXT;
    }
    outside = getCursorSemanticParent(cursor).kind;
    is_member_elsewhere = (owner < 0 || parent.kind == FRIEND)
            && (is_record(outside) || is_class_template(outside));
    if (cursor.kind == MACRO) {
        if (!Cursor_isMacroFunctionLike(cursor)) {
            put_macro(cursor);
        }
    } else if (cursor.kind == FRIEND) {
        return DESCEND;
    } else if (is_function(cursor.kind)) {
        if (!is_member_elsewhere) {
            put_function(cursor, parent.kind == FRIEND ? -1 : owner, parent);
        }
    } else if (parent.kind == FRIEND || (owner < 0 && is_class_template(outside))) {
        return NEXT;
    } else if (is_record(cursor.kind)) {
        if (isCursorDefinition(cursor) && Type_getNumTemplateArguments(getCursorType(cursor)) < 0 && !Cursor_isAnonymousRecordDecl(cursor)) {
            put_record(cursor);
        }
    } else if (cursor.kind == ENUM) {
        number_of(getCursorType(cursor));
    } else if (is_class_template(cursor.kind)) {
        put_pattern(cursor);
    } else if (cursor.kind == TYPEDEF || cursor.kind == ALIAS) {
        put_alias(cursor, owner);
    } else if (cursor.kind == USING && owner < 0) {
        put_taken(cursor);
    } else if (cursor.kind == USING && getCXXAccessSpecifier(cursor) < PROTECTED) {
        put_used(cursor, owner);
    } else if (cursor.kind == VARIABLE && is_named(cursor, "np_call_")) {
        visitChildren(cursor, put_callee, &cursor);
    } else if (cursor.kind == VARIABLE && !is_member_elsewhere) {
        put_variable(cursor, owner, 0, "");
    }
    return NEXT;
}

static void read_files(const char *list) {
    static char name[8192];
    FILE *in = require(fopen(list, "r"), list);
    file_count = 0;
    last_file = NULL;
    last_place = -1;
    while (file_count < MOST_FILES && fgets(name, sizeof name, in)) {
        name[strcspn(name, "\r\n")] = 0;
        files[file_count++] = getFile(unit, name);
    }
    fclose(in);
}

int main(int count, char **arguments) {
    int saves = strcmp(arguments[4], "-") != 0, none = -1;
    unsigned options = INCOMPLETE | (saves ? FOR_SAVING : 0), i;
    unit = parse(arguments[1], arguments[2], arguments + 5, count - 5, options, NULL, 0);
    read_files(arguments[3]);
    if (saves) {
        visitChildren(getTranslationUnitCursor(unit), unseal, NULL);
    }
    if (replacement_count > 0) {
        disposeTranslationUnit(unit);
        unit = parse(arguments[1], arguments[2], arguments + 5, count - 5, options, replacements, replacement_count);
        read_files(arguments[3]);
    }
    for (i = 0; i < getNumDiagnostics(unit); i++) {
        void *diagnostic = getDiagnostic(unit, i);
        if (getDiagnosticSeverity(diagnostic) >= AN_ERROR) {
            printf("error");
            put_string("text", formatDiagnostic(diagnostic, 3));
            putchar('\n');
        }
    }
    visitChildren(getTranslationUnitCursor(unit), note_namesake, NULL);
    visitChildren(getTranslationUnitCursor(unit), visit, &none);
    if (saves && saveTranslationUnit(unit, arguments[4], 0) != 0) {
        fprintf(stderr, "libclang could not save %s\n", arguments[4]);
        return 1;
    }
    return 0;
}
