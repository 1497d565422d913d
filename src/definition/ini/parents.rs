//! The variants built into Fairy-Stockfish on which a user's may build, in its own terms.

pub const TEXT: &str = "
[chess]
pawn = p
knight = n
bishop = b
rook = r
queen = q
king = k
promotionPieceTypes = qrbn
[normal:chess]
[fischerandom:chess]
chess960 = true
[nocastle:chess]
castling = false
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1
[fairy:chess]
silver = s
fers = f
archbishop = a
chancellor = c
commoner = m
[3check:chess]
checkCounting = true
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 3+3 0 1
[kingofthehill:chess]
flagPiece = k
flagRegion = d4 e4 d5 e5
[5check:3check]
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 5+5 0 1
[racingkings:nocastle]
checking = false
flagPiece = k
flagRegion = *8
flagMove = true
startFen = 8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1
[horde:chess]
doubleStepRegionWhite = *1 *2
enPassantRegionWhite = *6
enPassantRegionBlack = *3
extinctionValue = loss
extinctionPieceTypes = *
startFen = rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1
[misere:chess]
checkmateValue = win
[losers:misere]
stalemateValue = win
mustCapture = true
extinctionValue = win
extinctionPieceTypes = *
extinctionPieceCount = 1
[giveaway:chess]
commoner = k
castlingKingPiece = k
promotionPieceTypes = qkrbn
stalemateValue = win
mustCapture = true
extinctionValue = win
extinctionPieceTypes = *
[antichess:giveaway]
castling = false
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1
[suicide:antichess]
stalematePieceCount = true
[codrus:giveaway]
promotionPieceTypes = qrbn
extinctionPieceTypes = k
[extinction:chess]
commoner = k
castlingKingPiece = k
promotionPieceTypes = qkrbn
extinctionValue = loss
extinctionPieceTypes = kqrbnp
[kinglet:extinction]
promotionPieceTypes = k
extinctionPieceTypes = p
[nocheckatomic:chess]
commoner = k
castlingKingPiece = k
blastOnCapture = true
extinctionValue = loss
extinctionPieceTypes = k
[atomic:nocheckatomic]
extinctionPseudoRoyal = true
[atomar:nocheckatomic]
blastImmuneTypes = k
mutuallyImmuneTypes = k
[gardner:nocastle]
maxRank = 5
maxFile = 5
doubleStep = false
promotionRegionWhite = *5
startFen = rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1
[losalamos:gardner]
maxRank = 6
maxFile = 6
bishop = -
promotionRegionWhite = *6
startFen = rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - - 0 1
[breakthrough]
breakthrough = p
castling = false
doubleStep = false
stalemateValue = loss
flagPiece = p
flagRegionWhite = *8
flagRegionBlack = *1
startFen = pppppppp/pppppppp/8/8/8/8/PPPPPPPP/PPPPPPPP w - - 0 1
[janus:chess]
maxFile = 10
archbishop = j
castlingKingsideFile = i
castlingQueensideFile = b
promotionPieceTypes = qjrbn
startFen = rjnbkqbnjr/pppppppppp/10/10/10/10/PPPPPPPPPP/RJNBKQBNJR w KQkq - 0 1
[pocketknight:chess]
pieceDrops = true
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[Nn] w KQkq - 0 1
[crazyhouse:chess]
pieceDrops = true
capturesToHand = true
[loop:crazyhouse]
dropLoop = true
[capablanca:chess]
maxFile = 10
archbishop = a
chancellor = c
castlingKingsideFile = i
promotionPieceTypes = qcarbn
startFen = rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w KQkq - 0 1
[capahouse:capablanca]
pieceDrops = true
capturesToHand = true
[grand:capablanca]
maxRank = 10
castling = false
castlingKingsideFile = g
promotionRegionWhite = *8 *9 *10
promotionRegionBlack = *1 *2 *3
promotionLimit = q:1 c:1 a:1 r:2 b:2 n:2
mandatoryPawnPromotion = false
immobilityIllegal = true
doubleStepRegionWhite = *3
doubleStepRegionBlack = *8
startFen = r8r/1nbqkcabn1/pppppppppp/10/10/10/10/PPPPPPPPPP/1NBQKCABN1/R8R w - - 0 1
[shatranj:nocastle]
alfil = b
fers = q
doubleStep = false
promotionPieceTypes = q
extinctionValue = loss
extinctionClaim = true
extinctionPieceTypes = *
extinctionPieceCount = 1
extinctionOpponentPieceCount = 2
stalemateValue = loss
nMoveRule = 70
startFen = rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w - - 0 1
[shatar:nocastle]
queen = -
bers = j
doubleStep = false
promotionPieceTypes = j
extinctionValue = draw
extinctionPieceTypes = *
extinctionPieceCount = 1
shatarMateRule = true
startFen = rnbjkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBJKBNR w - - 0 1
[makruk:nocastle]
queen = -
bishop = -
silver = s
fers = m
doubleStep = false
promotionRegionWhite = *6 *7 *8
promotionRegionBlack = *1 *2 *3
promotionPieceTypes = m
nMoveRule = 0
countingRule = makruk
startFen = rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w - - 0 1
[minishogi:nocastle]
maxRank = 5
maxFile = 5
queen = -
knight = -
shogiPawn = p
promotionPieceTypes = -
silver = s
gold = g
dragonHorse = h
bers = d
pieceDrops = true
capturesToHand = true
promotionRegionWhite = *5
promotionRegionBlack = *1
promotedPieceType = p:g s:g b:h r:d
doubleStep = false
dropNoDoubled = p
immobilityIllegal = true
shogiPawnDropMateIllegal = true
stalemateValue = loss
nFoldRule = 4
nFoldValue = loss
nFoldValueAbsolute = true
nMoveRule = 0
perpetualCheckIllegal = true
startFen = rbsgk/4p/5/P4/KGSBR[] w - - 0 1
[gorogoro:minishogi]
maxRank = 6
promotionRegionWhite = *5 *6
promotionRegionBlack = *1 *2
nFoldValue = draw
nFoldValueAbsolute = false
startFen = sgkgs/5/1ppp1/1PPP1/5/SGKGS[] w - - 0 1
[shogi:minishogi]
maxRank = 9
maxFile = 9
lance = l
shogiKnight = n
promotionRegionWhite = *7 *8 *9
promotionRegionBlack = *1 *2 *3
promotedPieceType = p:g l:g n:g s:g b:h r:d
nFoldValue = draw
nFoldValueAbsolute = false
startFen = lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL[] w - - 0 1
[minixiangqi:nocastle]
maxRank = 7
maxFile = 7
queen = -
bishop = -
horse = n
cannon = c
soldier = p
king = k:wazir
promotionPieceTypes = -
mobilityRegionWhiteKing = c1 c2 c3 d1 d2 d3 e1 e2 e3
mobilityRegionBlackKing = c5 c6 c7 d5 d6 d7 e5 e6 e7
doubleStep = false
stalemateValue = loss
perpetualCheckIllegal = true
flyingGeneral = true
startFen = rcnkncr/p1ppp1p/7/7/7/P1PPP1P/RCNKNCR w - - 0 1
[xiangqi:minixiangqi]
maxRank = 10
maxFile = 9
elephant = b
fers = a
mobilityRegionWhiteKing = d1-f3
mobilityRegionBlackKing = d8-f10
mobilityRegionWhiteFers = d1-f3
mobilityRegionBlackFers = d8-f10
mobilityRegionWhiteElephant = a1-i5
mobilityRegionBlackElephant = a6-i10
soldierPromotionRank = 6
chasingRule = axf
startFen = rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1
[janggi:xiangqi]
wazir = a
janggiCannon = c
janggiElephant = b
mobilityRegionWhiteWazir = d1-f3
mobilityRegionBlackWazir = d8-f10
soldierPromotionRank = 1
flyingGeneral = false
chasingRule = none
bikjangRule = true
materialCounting = janggi
diagonalLines = d1 f1 e2 d3 f3 d8 f8 e9 d10 f10
pass = true
startFen = rnba1abnr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RNBA1ABNR w - - 0 1
";
