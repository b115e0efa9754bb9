import static nativeports.expat.ExpatApi.*;

import nativeports.expat.Expat;
import nativeports.expat.Expat.*;

public class ExpatRules {
    public static void main(String[] args) {
        try (XML_Parser c = XML_ParserCreate("UTF-8");
                XML_Parser parser = XML_ParserCreate("UTF-8")) {
            Expat.XML_Parse(c, "<a></b>", 7, 1);
            int code = XML_GetErrorCode(c);
            Rules.fails("XML_Parse", code, "XML_ERROR_TAG_MISMATCH", Expat.XML_ErrorString(code), () -> XML_Parse(parser, "<a></b>", 1));
            Rules.same(null, Expat.XML_GetBuffer(c, -1));
            code = XML_GetErrorCode(c);
            Rules.fails("XML_GetBuffer", code, "XML_ERROR_NO_MEMORY", Expat.XML_ErrorString(code), () -> XML_GetBuffer(parser, -1));

            XML_ParserReset(parser, "UTF-8");
            Rules.same(XML_STATUS_OK, XML_Parse(parser, "<a>café", 0));
            Rules.same(XML_PARSING.value(), XML_GetParsingStatus(parser).parsing());
            code = Expat.XML_UseForeignDTD(parser, (byte) 1);
            String name = "XML_ERROR_CANT_CHANGE_FEATURE_ONCE_PARSING";
            Rules.fails("XML_UseForeignDTD", code, name, Expat.XML_ErrorString(code), () -> XML_UseForeignDTD(parser, (byte) 1));
            Rules.fails("XML_SetEncoding", Expat.XML_SetEncoding(parser, "UTF-8"), "XML_STATUS_ERROR", null,
                    () -> XML_SetEncoding(parser, "UTF-8"));
            code = Expat.XML_SetParamEntityParsing(parser, Expat.XML_PARAM_ENTITY_PARSING_NEVER);
            Rules.fails("XML_SetParamEntityParsing", code, null, null, () -> XML_SetParamEntityParsing(parser, XML_PARAM_ENTITY_PARSING_NEVER));
            Rules.same(XML_STATUS_OK, XML_Parse(parser, "</a>".getBytes(), 1));
            Rules.owned(XML_ExternalEntityParserCreate(parser, "", "UTF-8"));
        }
        Rules.same(null, Expat.XML_ExternalEntityParserCreate(null, "", "UTF-8"));
        Rules.fails("XML_ExternalEntityParserCreate", 0, null, null, () -> XML_ExternalEntityParserCreate(null, "", "UTF-8"));
        Rules.done();
    }
}
