/* The part of libclang's stable C interface that reader.c and checker.c call, and what else both need. The library comes without its headers. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <windows.h>
#define OPEN(path) LoadLibraryExA(path, NULL, LOAD_WITH_ALTERED_SEARCH_PATH)
#define FIND(library, name) GetProcAddress((HMODULE) library, name)
#define WHY "Windows refused it"
#else
#include <dlfcn.h>
#define OPEN(path) dlopen(path, RTLD_NOW)
#define FIND(library, name) dlsym(library, name)
#define WHY dlerror()
#endif

typedef struct { int kind, extra; const void *data[3]; } Cursor;
typedef struct { int kind; void *data[2]; } Type;
typedef struct { const void *data; unsigned flags; } String;
typedef struct { const void *data[2]; unsigned offset; } Location;
typedef struct { const void *data[2]; unsigned begin, end; } Range;
typedef struct { unsigned numbers[4]; void *data; } Token;
typedef struct { const char *name; char *text; unsigned long size; } Replacement;
typedef int (*Visitor)(Cursor, Cursor, void *);
typedef int (*MemberVisitor)(Cursor, void *);

enum { STOP, NEXT, DESCEND };
enum {
    UNEXPOSED = 1, STRUCT, UNION, CLASS, ENUM, FIELD, ENUM_CONSTANT, FUNCTION, VARIABLE, PARAMETER,
    TYPEDEF = 20, METHOD, NAMESPACE, LINKAGE, CONSTRUCTOR, DESTRUCTOR, CONVERSION,
    TYPE_PARAMETER, VALUE_PARAMETER, TEMPLATE_PARAMETER, FUNCTION_TEMPLATE, CLASS_TEMPLATE, PARTIAL_SPECIALIZATION,
    USING = 35, ALIAS, BASE = 44, NAME = 101, CALL = 103, UNIT = 350, FINAL = 404, MACRO = 501, STATIC_ASSERT = 602, FRIEND
};
enum {
    T_INVALID, T_VOID = 2, T_LAST_NUMBER = 23, T_POINTER = 101, T_REFERENCE = 103, T_RVALUE_REFERENCE, T_RECORD, T_ENUM,
    T_FUNCTION = 111, T_ARRAY, T_OPEN_ARRAY = 114
};
enum { WITH_MACROS = 0x1, INCOMPLETE = 0x2, FOR_SAVING = 0x10, KEEP_GOING = 0x200 };
enum { AN_INTEGER = 1, A_REAL, A_STRING = 4 };
enum { AN_ERROR = 3, PROTECTED = 2, PRIVATE = 3 };

#define FUNCTIONS(F) \
    F(void *, createIndex, (int, int)) \
    F(int, parseTranslationUnit2, (void *, const char *, char **, int, Replacement *, unsigned, unsigned, void **)) \
    F(int, saveTranslationUnit, (void *, const char *, unsigned)) \
    F(unsigned, getNumDiagnostics, (void *)) \
    F(void *, getDiagnostic, (void *, unsigned)) \
    F(int, getDiagnosticSeverity, (void *)) \
    F(String, getDiagnosticSpelling, (void *)) \
    F(String, getDiagnosticOption, (void *, String *)) \
    F(Location, getDiagnosticLocation, (void *)) \
    F(void *, getChildDiagnostics, (void *)) \
    F(unsigned, getNumDiagnosticsInSet, (void *)) \
    F(void *, getDiagnosticInSet, (void *, unsigned)) \
    F(void, getPresumedLocation, (Location, String *, unsigned *, unsigned *)) \
    F(Location, getRangeStart, (Range)) \
    F(Location, getRangeEnd, (Range)) \
    F(String, formatDiagnostic, (void *, unsigned)) \
    F(Cursor, getTranslationUnitCursor, (void *)) \
    F(unsigned, visitChildren, (Cursor, Visitor, void *)) \
    F(unsigned, visitCXXBaseClasses, (Type, MemberVisitor, void *)) \
    F(unsigned, Type_visitFields, (Type, MemberVisitor, void *)) \
    F(const char *, getCString, (String)) \
    F(void, disposeString, (String)) \
    F(void *, getFile, (void *, const char *)) \
    F(String, getFileName, (void *)) \
    F(const char *, getFileContents, (void *, void *, size_t *)) \
    F(void, disposeTranslationUnit, (void *)) \
    F(int, File_isEqual, (void *, void *)) \
    F(Location, getCursorLocation, (Cursor)) \
    F(void, getExpansionLocation, (Location, void **, unsigned *, unsigned *, unsigned *)) \
    F(Range, getCursorExtent, (Cursor)) \
    F(void, tokenize, (void *, Range, Token **, unsigned *)) \
    F(String, getTokenSpelling, (void *, Token)) \
    F(String, getCursorSpelling, (Cursor)) \
    F(String, getCursorUSR, (Cursor)) \
    F(String, getCursorPrettyPrinted, (Cursor, void *)) \
    F(String, Cursor_getMangling, (Cursor)) \
    F(Cursor, getCursorSemanticParent, (Cursor)) \
    F(Cursor, getCursorReferenced, (Cursor)) \
    F(Cursor, getCursorDefinition, (Cursor)) \
    F(Cursor, getSpecializedCursorTemplate, (Cursor)) \
    F(Cursor, getOverloadedDecl, (Cursor, unsigned)) \
    F(unsigned, getNumOverloadedDecls, (Cursor)) \
    F(int, getTemplateCursorKind, (Cursor)) \
    F(int, getCXXAccessSpecifier, (Cursor)) \
    F(int, getCursorAvailability, (Cursor)) \
    F(int, getCursorExceptionSpecificationType, (Cursor)) \
    F(int, Cursor_isNull, (Cursor)) \
    F(unsigned, isInvalidDeclaration, (Cursor)) \
    F(unsigned, isCursorDefinition, (Cursor)) \
    F(unsigned, Cursor_isAnonymous, (Cursor)) \
    F(unsigned, Cursor_isAnonymousRecordDecl, (Cursor)) \
    F(unsigned, Cursor_isInlineNamespace, (Cursor)) \
    F(unsigned, Cursor_isFunctionInlined, (Cursor)) \
    F(unsigned, Cursor_isMacroFunctionLike, (Cursor)) \
    F(unsigned, CXXMethod_isStatic, (Cursor)) \
    F(unsigned, CXXMethod_isVirtual, (Cursor)) \
    F(unsigned, CXXMethod_isPureVirtual, (Cursor)) \
    F(unsigned, CXXMethod_isConst, (Cursor)) \
    F(unsigned, CXXMethod_isDefaulted, (Cursor)) \
    F(unsigned, CXXMethod_isExplicit, (Cursor)) \
    F(unsigned, EnumDecl_isScoped, (Cursor)) \
    F(Type, getEnumDeclIntegerType, (Cursor)) \
    F(long long, getEnumConstantDeclValue, (Cursor)) \
    F(unsigned long long, getEnumConstantDeclUnsignedValue, (Cursor)) \
    F(Type, getCursorType, (Cursor)) \
    F(Type, getTypedefDeclUnderlyingType, (Cursor)) \
    F(Type, getCanonicalType, (Type)) \
    F(Type, getUnqualifiedType, (Type)) \
    F(Type, getPointeeType, (Type)) \
    F(Type, getArrayElementType, (Type)) \
    F(long long, getArraySize, (Type)) \
    F(Type, getResultType, (Type)) \
    F(int, getNumArgTypes, (Type)) \
    F(Type, getArgType, (Type, unsigned)) \
    F(unsigned, isFunctionTypeVariadic, (Type)) \
    F(unsigned, isConstQualifiedType, (Type)) \
    F(long long, Type_getSizeOf, (Type)) \
    F(int, Type_getCXXRefQualifier, (Type)) \
    F(int, Type_getNumTemplateArguments, (Type)) \
    F(Type, Type_getTemplateArgumentAsType, (Type, unsigned)) \
    F(String, getTypeSpelling, (Type)) \
    F(Cursor, getTypeDeclaration, (Type)) \
    F(void *, Cursor_Evaluate, (Cursor)) \
    F(int, EvalResult_getKind, (void *)) \
    F(long long, EvalResult_getAsLongLong, (void *)) \
    F(double, EvalResult_getAsDouble, (void *)) \
    F(const char *, EvalResult_getAsStr, (void *))

#define DECLARE(result, name, parameters) static result (*name) parameters;
FUNCTIONS(DECLARE)

static void *require(void *found, const char *what) {
    if (!found) {
        fprintf(stderr, "cannot use %s: %s\n", what, WHY);
        exit(2);
    }
    return found;
}

static void *parse(const char *libclang, const char *file, char **arguments, int count, unsigned options, Replacement *files, unsigned file_count) {
    void *library = require((void *) OPEN(libclang), libclang), *unit;
    int status;
#define LOAD(result, name, parameters) name = (result (*) parameters) require((void *) FIND(library, "clang_" #name), "clang_" #name);
    FUNCTIONS(LOAD)
    /* From C++20 on, what uses the saved headers must record macros too. */
    status = parseTranslationUnit2(createIndex(1, 0), file, arguments, count, files, file_count, options | KEEP_GOING | WITH_MACROS, &unit);
    if (status != 0) {
        fprintf(stderr, "libclang could not start on %s, and gave the code %d\n", file, status);
        exit(1);
    }
    return unit;
}

static int is_record(int kind) {
    return kind == STRUCT || kind == UNION || kind == CLASS;
}

static int is_class_template(int kind) {
    return kind == CLASS_TEMPLATE || kind == PARTIAL_SPECIALIZATION;
}

static int is_function(int kind) {
    return kind == FUNCTION || kind == METHOD || kind == FUNCTION_TEMPLATE || (kind >= CONSTRUCTOR && kind <= CONVERSION);
}

/* A hash table of clang's types or declarations. */
typedef struct { struct Row { const void *key; const char *value; } *rows; size_t size, count; } Table;

static struct Row *row_of(Table *table, const void *key) {
    size_t place = (size_t) key / 8 * 2654435761u % table->size;
    while (table->rows[place].key && table->rows[place].key != key) {
        place = (place + 1) % table->size;
    }
    return &table->rows[place];
}

/* Where a key's value is until the next call. It starts as null. */
static const char **place_in(Table *table, const void *key) {
    struct Row *row;
    if (2 * table->count >= table->size) {
        Table old = *table;
        size_t i;
        table->size = 4 * old.size + 1021;
        table->rows = require(calloc(table->size, sizeof *row), "memory");
        for (i = 0; i < old.size; i++) {
            if (old.rows[i].key) {
                *row_of(table, old.rows[i].key) = old.rows[i];
            }
        }
        free(old.rows);
    }
    row = row_of(table, key);
    table->count += !row->key;
    row->key = key;
    return &row->value;
}
