#include "notation/pasted/pasted.h"

#include "notation/pasted/grid_reader.h"
#include "notation/pasted/list_reader.h"

bool pasted_read(struct pasted_tour *out, const char *text, knight_piece piece,
                 struct buffer *storage, struct notation_error *error)
{
    struct pace pace = {.context = storage->context};
    struct reader reader = {
        .lexer = lexer_start(text, &pace), .out = out, .storage = storage, .error = error};
    *out = (struct pasted_tour){0};
    reader.layout = layout_of(reader.lexer);
    reader.lexer.decimal_comma = reader.layout.decimal_comma;
    bool read =
        reader.layout.shape == SHAPE_GRID ? read_as_grid(&reader) : read_as_list(&reader, piece);

    /* A lexer that is stopped skips to the end, so whatever was made of the text is void. */
    return pace.stopped ? notation_check_status(error, KNIGHT_STOPPED) : read;
}
