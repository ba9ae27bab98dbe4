<?php
/*
 * Wuerfelkrieg
 * Idee und Umsetzung: Morpheus aka Apollon, 2007, fuer Morpheus.Lotgd
 *
 * The rules, stakes and records live in the Wuerfelkrieg service. This page passes a click on,
 * checks the answer, moves the player's gold and shows the page. It holds no secret: the key and
 * the limits are in dbconnect.php. It is written for PHP 5.2 and everything since.
 *
 * Beside common.php it is a page. In the folder modules of 1.x or NB-Core it is a module.
 * Only the settings below differ from server to server, and they are nothing but quoted texts.
 */

function wuerfelkrieg_settings() {
    return array(
        // Settings begin
        'url' => 'link_logd or the admin of the service writes these',
        // Settings end
    );
}

// Splits a constant that holds a list, such as '1, 7'. Null if dbconnect.php has none.
function wuerfelkrieg_list($constant) {
    if (!defined($constant)) return null;
    return preg_split('/[ \t\r\n,;]+/', (string) constant($constant), -1, PREG_SPLIT_NO_EMPTY);
}

function wuerfelkrieg_is_admin($user) {
    return in_array((string) $user['acctid'], (array) wuerfelkrieg_list('WUERFELKRIEG_ADMINS'), true);
}

// The most that an account may gain or lose in a real day.
function wuerfelkrieg_gold_a_day() {
    if (!defined('WUERFELKRIEG_GOLD_A_DAY')) return 10000;
    $typed = WUERFELKRIEG_GOLD_A_DAY;
    // To PHP, 10.000 without quotes is ten.
    if (is_float($typed) || !preg_match('/^(\d{1,9}|\d{1,3}([ .,]\d{3}){1,2})$/D', trim($typed))) {
        throw new Exception('WUERFELKRIEG_GOLD_A_DAY in dbconnect.php must be a whole number, such as 10000');
    }
    return (int) preg_replace('/\D/', '', $typed);
}

// A pattern for the fields that a page may name, since some servers turn each into a global. wk_ is for later ones.
function wuerfelkrieg_field_names() {
    return '(?:after|before|duel|hash|match|n|op|page|pays|period|player|q|rival|round|seed|seen|stake|table|word'
        . '|allows_duels|counts_game_days|daily_limit|gold_a_level|is_open|loss_text|name|news_threshold|opponent'
        . '|payout_percent|return_to|stakes|welcome_text|win_text|wk_[a-z_]+)';
}

// A pattern for the game's own addresses. $and is & or, in HTML, &amp;.
function wuerfelkrieg_own_address($settings, $and) {
    $field = wuerfelkrieg_field_names() . '=[\w%.+-]*';
    $page = $settings['home'] ? 'runmodule\.php\?module=wuerfelkrieg' : "wuerfelkrieg\.php(?:\?$field|(?!&))";
    return "$page(?:$and$field)*";
}

// Whether the address is a page beside common.php, and not the game's. LoGD returns a player to
// their last page at each login, so a nav to a missing one would trap them.
function wuerfelkrieg_is_way_out($address) {
    return preg_match('~^([a-zA-Z0-9_.-]+\.php)(\?[a-zA-Z0-9_.%+=&-]*)?$~D', $address, $found)
        && strlen($address) <= 100 && strpos($address, 'wuerfelkrieg') === false && is_file($found[1]);
}

// The addresses outside the game that its pages may lead to. The first stands in for any other.
function wuerfelkrieg_ways_back($settings) {
    if ($settings['home']) return array($settings['home']);
    $named = wuerfelkrieg_list('WUERFELKRIEG_WAYS_BACK');
    if ($named === null) $named = array_merge(array('village.php'), array_values($settings['back']));
    $found = array_values(array_unique(array_filter($named, 'wuerfelkrieg_is_way_out')));
    return $found ? $found : array('village.php');
}

function wuerfelkrieg_may_lead_to($settings, $address) {
    if (!is_string($address) || strlen($address) > 255) return false;
    return preg_match('~^' . wuerfelkrieg_own_address($settings, '&') . '$~D', $address)
        || in_array($address, wuerfelkrieg_ways_back($settings), true);
}

function wuerfelkrieg_charset() {
    if (defined('WUERFELKRIEG_CHARSET')) return WUERFELKRIEG_CHARSET;
    if (function_exists('utf8_serialize')) return 'UTF-8'; // DS edition
    if (function_exists('output_notl')) return getsetting('charset', 'ISO-8859-1'); // 1.x, NB-Core
    return 'ISO-8859-1';
}

function wuerfelkrieg_title() {
    return preg_match('/^utf/i', wuerfelkrieg_charset()) ? 'W%C3%BCrfelkrieg' : 'W%FCrfelkrieg';
}

function wuerfelkrieg_query() {
    return isset($_SERVER['QUERY_STRING']) ? $_SERVER['QUERY_STRING'] : '';
}

// The posted form, as the browser sent it. An admin's save is kept in the session until the service
// has answered it: after a new day or "try again", LoGD comes back to its address without the form.
function wuerfelkrieg_form() {
    $form = (string) file_get_contents('php://input');
    if (!preg_match('/(?:^|&)op=save&(?:.*&)?n=([\w-]+)/', wuerfelkrieg_query(), $found)) return $form;
    if ($form !== '') $_SESSION['wuerfelkrieg_save'] = array($found[1] => $form);
    return isset($_SESSION['wuerfelkrieg_save'][$found[1]]) ? $_SESSION['wuerfelkrieg_save'][$found[1]] : '';
}

// Reads donationconfig. It also holds what the player has bought, so a value that does not parse is left alone.
function wuerfelkrieg_unpack($stored) {
    if (in_array(trim((string) $stored), array('', 'b:0;', 'N;', 'a:0:{}'), true)) return array();
    $config = function_exists('utf8_serialize') ? json_decode($stored, true) : unserialize($stored);
    if (!is_array($config)) throw new Exception("the account's donationconfig does not parse; repair it");
    return $config;
}

// One POST over a plain socket, since curl may be missing. Returns the reply's head and body.
function wuerfelkrieg_post($url, $body, $signature) {
    $seconds = 3;
    $deadline = microtime(true) + $seconds;
    $to = parse_url($url);
    $tls = $to['scheme'] === 'https';
    $port = isset($to['port']) ? $to['port'] : ($tls ? 443 : 80);
    $socket = fsockopen(($tls ? 'ssl://' : '') . $to['host'], $port, $code, $error, $seconds);
    $hint = $tls ? 'is the service running, with a certificate that PHP trusts?' : 'is the service running?';
    if (!$socket) throw new Exception("cannot connect to $url ($code $error); $hint");
    stream_set_timeout($socket, $seconds);
    fwrite($socket, "POST {$to['path']} HTTP/1.0\r\n"
        . "Host: {$to['host']}" . (isset($to['port']) ? ":$port" : '') . "\r\n"
        . "User-Agent: Wuerfelkrieg/4 (LoGD)\r\n"
        . "Content-Type: application/x-www-form-urlencoded\r\n"
        . 'Content-Length: ' . strlen($body) . "\r\n"
        . "Bridge-Signature: $signature\r\n\r\n$body");
    $reply = '';
    while (!feof($socket)) {
        $left = $deadline - microtime(true);
        if ($left <= 0) throw new Exception("$url did not answer within $seconds seconds");
        if (strlen($reply) > 1048576) throw new Exception("the reply of $url is over 1 MB");
        stream_set_timeout($socket, (int) $left, (int) (fmod($left, 1) * 1000000));
        $reply .= fread($socket, 65536);
    }
    fclose($socket);
    return array_pad(explode("\r\n\r\n", $reply, 2), 2, '');
}

// How many real seconds ago the game day began. 1.x and NB-Core count it in UTC.
function wuerfelkrieg_day_seconds() {
    if (!function_exists('gametime')) return null;
    $now = (int) gametime();
    $midnight = function_exists('output_notl') ? $now - ($now % 86400 + 86400) % 86400 : strtotime(date('Y-m-d', $now));
    return (int) (($now - $midnight) / max(1, (float) getsetting('daysperday', 4)));
}

// Whether the server's own hall of fame would show the player.
function wuerfelkrieg_is_ranked($user) {
    global $access_control;
    if (!empty($user['nohof']) || !empty($user['locked'])) return false;
    if (empty($user['superuser'])) return true;
    if (defined('SU_HIDE_FROM_LEADERBOARD')) return !($user['superuser'] & SU_HIDE_FROM_LEADERBOARD);
    return !is_callable(array($access_control, 'get_superuser_sugroups')) // DS edition
        || !in_array($user['superuser'], $access_control->get_superuser_sugroups());
}

// Sends the click to the service, and returns its reply if that is signed for this very call.
function wuerfelkrieg_ask($settings, $user, $form, $cursor, $today) {
    if (!defined('WUERFELKRIEG_KEY')) throw new Exception('dbconnect.php does not define WUERFELKRIEG_KEY');
    if (wuerfelkrieg_list('WUERFELKRIEG_WAYS_BACK') === array()) throw new Exception('WUERFELKRIEG_WAYS_BACK in dbconnect.php names no page');
    $is_admin = wuerfelkrieg_is_admin($user);
    // An admin's texts are never cut short. No player's form is long by right.
    if ($is_admin && strlen($form) > 150000) throw new Exception('the form is far too long, so nothing was saved');
    $request = http_build_query(array(
        'protocol' => 1,
        'file' => 4,
        'server' => $settings['server'],
        'stamp' => $settings['stamp'],
        'time' => time(),
        'nonce' => md5(uniqid((string) mt_rand(), true)),
        'charset' => wuerfelkrieg_charset(),
        'acctid' => $user['acctid'],
        'login' => $user['login'],
        'name' => $user['name'],
        'gold' => $user['gold'],
        'alive' => $user['alive'] ? 1 : 0,
        'dragonkills' => $user['dragonkills'],
        'level' => isset($user['level']) ? $user['level'] : null,
        'dayseconds' => wuerfelkrieg_day_seconds(),
        'ranked' => wuerfelkrieg_is_ranked($user) ? 1 : 0,
        'admin' => $is_admin ? 1 : 0,
        'goldaday' => wuerfelkrieg_gold_a_day(),
        'goldtoday' => $today,
        'waysback' => implode(' ', wuerfelkrieg_ways_back($settings)),
        'listed' => defined('WUERFELKRIEG_WAYS_BACK') ? 1 : 0,
        'home' => $settings['home'],
        'cursor' => $cursor,
        // Both as the browser sent them: most editions add slashes to $_GET and $_POST.
        'query' => wuerfelkrieg_query(),
        'form' => $is_admin ? $form : (string) substr($form, 0, 2048),
    ), '', '&');
    // Before PHP 8 a disabled function returns null, so any signature would pass.
    foreach (array('fsockopen', 'hash_hmac') as $needed) {
        if (!function_exists($needed)) throw new Exception("the hoster has disabled $needed; ask them to allow it");
    }
    $signature = hash_hmac('sha256', "request\n$request", WUERFELKRIEG_KEY);
    list($head, $body) = wuerfelkrieg_post($settings['url'], $request, $signature);
    if (!preg_match('~^HTTP/\S+ 200~', $head)) {
        $cause = preg_match('~^Content-Type: text/plain~mi', $head) ? substr($body, 0, 300)
            : "check the address, and the service's own log";
        $said = $head === '' ? 'nothing' : substr(strtok($head, "\r"), 0, 80);
        throw new Exception(preg_replace('/[^ -~]+/', ' ', "{$settings['url']} answered $said: $cause"));
    }
    $given = preg_match('/^Bridge-Signature: *(\w+)/mi', $head, $found) ? $found[1] : '';
    $expected = hash_hmac('sha256', "reply\n$signature\n$body", WUERFELKRIEG_KEY);
    // Comparing keyed hashes of the two gives away no timing, and needs no hash_equals().
    if (hash_hmac('sha256', $given, WUERFELKRIEG_KEY) !== hash_hmac('sha256', $expected, WUERFELKRIEG_KEY)) {
        throw new Exception("the reply of {$settings['url']} is not signed for this request; "
            . 'it was cut short or changed on the way, or the address is not the service');
    }
    return json_decode($body, true);
}

// Whether the styles load nothing: they may use no function but these.
function wuerfelkrieg_is_plain_css($css) {
    $functions = 'attr|brightness|calc|clamp|color-mix|cubic-bezier|has|inset|invert|is|linear-gradient|max|min'
        . '|minmax|not|nth-child|polygon|radial-gradient|repeat|rgba?|rotate|scale|translate|var|where';
    $rest = preg_replace("/(?<![\w-])(?:$functions)\(|(?<=[ (])\(|@(?:media|keyframes|supports|container) /", '', $css);
    return preg_match('~^[\w "#%\'*+,./:;=>\[\]{}!)\~-]*$~D', $rest) === 1;
}

// Whether the markup is exactly of the game's form, with every tag closed. It is never repaired.
function wuerfelkrieg_is_plain_html($settings, $html) {
    if (preg_match('~^<style>([^<]*)</style>~', $html, $style)) {
        if (!wuerfelkrieg_is_plain_css($style[1])) return false;
        $html = (string) substr($html, strlen($style[0]));
    }
    // A form that is not posted would replace its address's query.
    if (preg_match('/[^ -~]|[`{]|<form(?![^>]* method="post")/', $html) !== 0) return false;
    $names = 'a|aside|b|button|code|dd|details|div|dl|dt|fieldset|figcaption|figure|form|h2|h3|i|label|legend|li'
        . '|ol|option|p|select|small|span|summary|svg|table|tbody|td|textarea|th|thead|tr|ul';
    $plain = 'aria-[a-z]+|autofocus|checked|cols|colspan|d|data-announce|data-gold|data-key|data-wk-[a-z]+|disabled'
        . '|hidden|maxlength|min|max|open|points|preserveAspectRatio|required|rows|scope|selected|size|value|viewBox';
    // Other values would call on a password manager, or on the skin's own scripts.
    $fixed = 'accept-charset="UTF-8"|autocapitalize="none"|autocomplete="off"|class="(?: *(?:wk|chart|(?:wk|lc|chart)-[a-z0-9-]+)(?=[ "]))* *"'
        . '|rel="(?:next|prev)"|role="img"|spellcheck="false"|tabindex="(?:0|-1)"';
    $address = wuerfelkrieg_own_address($settings, '&amp;');
    $attributes = "(?: +(?:(?:$plain)(?:=\"[^\"<>]*\")?|$fixed|id=\"wk-[a-z-]+\"|type=\"(?:checkbox|hidden|number|text)\""
        . '|method="post"|name="(?:initial-)?' . wuerfelkrieg_field_names() . '"'
        . "|(?:action|formaction|href)=\"$address\"))* *";
    $tag = "~<($names)$attributes>|</($names)>|<(?:br|input)$attributes>|<(?:path|polyline)$attributes/>~";
    if (preg_match_all($tag, $html, $found) !== substr_count($html, '<')) return false;
    $open = array();
    foreach ($found[1] as $at => $opened) {
        if ($opened) $open[] = $opened;
        elseif ($found[2][$at] && $found[2][$at] !== array_pop($open)) return false;
    }
    return !$open;
}

// Decodes a text, without what LoGD would pass into HTML, SQL, a template or sprintf.
function wuerfelkrieg_harmless($encoded, $longest, $keeps_colours) {
    $text = (string) substr(rawurldecode(is_string($encoded) ? $encoded : ''), 0, $longest);
    $text = preg_replace('/[\x00-\x1f\x7f"\'<>\\\\{}\[\]]/', '', $text);
    // After a backtick, % is a colour.
    $text = $keeps_colours ? preg_replace('/(`[^`])|[`%]/', '$1', $text) : str_replace(array('`', '%'), '', $text);
    if (!preg_match('/^utf/i', wuerfelkrieg_charset())) return $text;
    // Half a character fails a strict database, and so does an emoji in MySQL's utf8.
    return preg_replace(preg_match('//u', $text) ? '/[\xf0-\xff].../s' : '/[\x80-\xff]+/', '?', $text);
}

// A harmless log line with no entity or sign that could pass for a square bracket.
function wuerfelkrieg_log_line($encoded) {
    $line = preg_replace('/&(?! )/', '', wuerfelkrieg_harmless($encoded, 220, false));
    // From U+0800 on, only dashes and quotes stay.
    return preg_match('/^utf/i', wuerfelkrieg_charset()) ? preg_replace('/(?!\xe2\x80[\x90-\x9f])[\xe0-\xef]../s', '?', $line) : $line;
}

// A harmless text for a mail, with no URL: it loses slashes and entities, and a dot gets a space after it.
function wuerfelkrieg_mail_text($encoded, $longest) {
    $text = str_replace('/', ' ', wuerfelkrieg_harmless($encoded, $longest, true));
    $text = preg_replace('/(`.)|&(?! )/s', '$1', $text);
    return preg_replace('/\.(?! |$|\d{3}(?![\w`]))/D', '. ', $text);
}

// Returns the reply with its texts made harmless. Whatever else is not as it should be refuses it whole.
function wuerfelkrieg_checked($settings, $reply) {
    $kinds = array('cursor' => 'string', 'gold' => 'integer', 'title' => 'string', 'html' => 'string', 'back' => 'string',
        'navs' => 'array', 'links' => 'array', 'news' => 'array', 'log' => 'array', 'mails' => 'array');
    foreach ($kinds as $key => $kind) {
        if (!is_array($reply) || !isset($reply[$key]) || gettype($reply[$key]) !== $kind) wuerfelkrieg_refuse("its $key is missing or odd");
    }
    if (!preg_match('/^[0-9a-z.]{1,80}$/D', $reply['cursor'])) wuerfelkrieg_refuse('its cursor is odd');
    // LoGD stores every page with its skin, on old servers in a column that ends at 64 KB.
    if (strlen($reply['html']) > 48000 || count($reply['navs']) > 30 || count($reply['links']) > 100) wuerfelkrieg_refuse('its page is too large for LoGD to store');
    if (!wuerfelkrieg_is_plain_html($settings, $reply['html'])) wuerfelkrieg_refuse('it holds markup that this file does not allow');

    $page = array('title' => wuerfelkrieg_harmless($reply['title'], 100, false)) + $reply;
    $page['navs'] = $page['news'] = $page['log'] = $page['mails'] = $addresses = array();
    foreach ($reply['navs'] as $nav) {
        if (!is_array($nav) || !isset($nav[0], $nav[1])) wuerfelkrieg_refuse('a nav is odd');
        $label = wuerfelkrieg_harmless($nav[0], 300, false);
        $page['navs'][] = array($label, $nav[1]);
        if ($nav[1] !== false) $addresses[] = $nav[1];
    }
    if (!$addresses) wuerfelkrieg_refuse('it has no nav');
    foreach (array_merge($addresses, array_values($reply['links'])) as $address) {
        if (wuerfelkrieg_may_lead_to($settings, $address)) continue;
        wuerfelkrieg_refuse('it leads to ' . (is_string($address) ? substr($address, 0, 80) : 'no address')
            . ', which is not allowed; see WUERFELKRIEG_WAYS_BACK in dbconnect.php');
    }
    foreach (array_slice($reply['news'], 0, 1) as $news) $page['news'][] = wuerfelkrieg_harmless($news, 500, true);
    foreach (array_slice($reply['log'], 0, 25) as $line) $page['log'][] = wuerfelkrieg_log_line($line);
    foreach (array_slice($reply['mails'], 0, 5) as $mail) {
        if (!is_array($mail) || !isset($mail[0], $mail[1], $mail[2]) || !is_int($mail[0])) wuerfelkrieg_refuse('a mail is odd');
        $page['mails'][] = array($mail[0], wuerfelkrieg_mail_text($mail[1], 100), wuerfelkrieg_mail_text($mail[2], 1000));
    }
    // Only this file writes square brackets, so the log has every change of gold as it really was.
    if ($page['gold']) {
        $line = count($page['log']) === 1 ? array_pop($page['log']) : rawurldecode(wuerfelkrieg_title());
        $page['log'][] = sprintf('%s [%+d Gold]', $line, $page['gold']);
    }
    return $page;
}

function wuerfelkrieg_refuse($why) {
    throw new Exception("the service's reply was refused, and moved no gold: $why");
}

// Whether the change keeps the value in its range. One that is already outside may move towards it.
function wuerfelkrieg_fits($value, $change, $lowest, $highest) {
    return $value + $change >= min($lowest, $value) && $value + $change <= max($highest, $value);
}

// Passes the click on, applies the reply to the account, and returns the page. Gold, cursor and the
// day's sum change together or not at all: page_footer() saves them in one write.
function wuerfelkrieg_play($settings, $form) {
    global $session, $baseaccount;
    $config = wuerfelkrieg_unpack($session['user']['donationconfig']);
    $cursor = isset($config['wuerfelkrieg']) ? $config['wuerfelkrieg'] : '';
    $day = date('Y-m-d');
    $sum = explode(' ', isset($config['wuerfelkrieg_day']) ? $config['wuerfelkrieg_day'] : '');
    $today = $sum[0] === $day ? (int) $sum[1] : 0;

    $reply = wuerfelkrieg_ask($settings, $session['user'], $form, $cursor, $today);
    unset($_SESSION['wuerfelkrieg_save']);
    $page = wuerfelkrieg_checked($settings, $reply);
    $gold = $page['gold'];
    $limit = wuerfelkrieg_gold_a_day();
    if (!wuerfelkrieg_fits($today, $gold, -$limit, $limit)) wuerfelkrieg_refuse("$gold gold would pass WUERFELKRIEG_GOLD_A_DAY");
    if (!wuerfelkrieg_fits($session['user']['gold'], $gold, 0, 2147483647)) wuerfelkrieg_refuse("$gold gold does not fit the purse");
    if ($page['cursor'] === $cursor) {
        if ($gold) wuerfelkrieg_refuse('it has gold, but no new cursor');
        return $page;
    }
    $config['wuerfelkrieg'] = $page['cursor'];
    if ($gold) $config['wuerfelkrieg_day'] = sprintf('%s %.0f', $day, $today + $gold);
    $session['user']['donationconfig'] = function_exists('utf8_serialize') ? utf8_serialize($config) : serialize($config);
    $session['user']['gold'] += $gold;
    // 1.x and NB-Core save only what differs from $baseaccount, and gold must go with its cursor.
    if (isset($baseaccount['gold'])) $baseaccount['gold'] = -1;
    return $page;
}

// The page for any failure. A click names the state that it answers, so "try again" may simply repeat it.
function wuerfelkrieg_apology($settings, $cause) {
    global $session;
    $query = preg_replace('/(^|&)c=.*/', '', wuerfelkrieg_query());
    $table = isset($_GET['table']) && is_string($_GET['table']) ? $_GET['table'] : '';
    $allowed = wuerfelkrieg_ways_back($settings);
    $wished = array(
        $table !== '' && isset($settings['back'][$table]) ? $settings['back'][$table] : '',
        $query !== '' && isset($session['wuerfelkrieg_back']) ? $session['wuerfelkrieg_back'] : '',
        $settings['back'][''],
        $allowed[0],
    );
    $back = current(array_intersect($wished, $allowed));
    $page = $settings['home'] ? 'runmodule.php' : 'wuerfelkrieg.php';
    $navs = array(array($settings['retry'], rtrim("$page?$query", '?')), array($settings['leave'], $back));
    $lines = array($settings['sorry']);
    if (wuerfelkrieg_is_admin($session['user'])) {
        $lines[] = $settings['cause'] . ' ' . str_replace('&', '&amp;', preg_replace('/[^ -~]+|[`{]/', '?', $cause));
        // The table's own texts may be the cause.
        $manage = array('module' => $settings['home'] ? 'wuerfelkrieg' : null, 'op' => 'manage', 'table' => $table);
        $navs[] = array($settings['manage'], "$page?" . http_build_query($manage, '', '&'));
    }
    $lines[] = $settings['credit'];
    foreach ($navs as $at => $nav) $navs[$at][0] = wuerfelkrieg_harmless($nav[0], 300, false);
    return array(
        'title' => rawurldecode(wuerfelkrieg_title()),
        'html' => '<p>' . implode('</p><p>', str_replace('<', '&lt;', $lines)) . '</p>',
        'navs' => $navs,
        'links' => array(),
        'news' => array(),
        'log' => array(),
        'mails' => array(),
        'back' => $back,
    );
}

// Swallows a PHP warning, which some editions would show or mail even under "@". A failure is logged once.
function wuerfelkrieg_hush() {
    return true;
}

// Shows the game's page. $home is where the module stands, or empty for the page.
function wuerfelkrieg_main($home) {
    global $session;
    $form = wuerfelkrieg_form();
    checkday();
    $settings = wuerfelkrieg_settings() + array('home' => $home);
    set_error_handler('wuerfelkrieg_hush');
    $problem = null;
    try {
        $page = wuerfelkrieg_play($settings, $form);
    } catch (Exception $problem) {
    } catch (Throwable $problem) { // since PHP 7, an Error is no Exception
    }
    if ($problem) {
        $cause = preg_replace('/[\x00-\x1f]+/', ' ', $problem->getMessage());
        wuerfelkrieg_call('error_log', array("wuerfelkrieg.php, account {$session['user']['acctid']}: $cause"));
        $page = wuerfelkrieg_apology($settings, $cause);
    }
    restore_error_handler();

    $session['wuerfelkrieg_back'] = $page['back'];
    // LoGD stores this page's address for the next login, in a column that may end at 128 characters.
    if (strlen($session['user']['restorepage']) > 128) $session['user']['restorepage'] = 'village.php';
    page_header($page['title']);
    rawoutput(wuerfelkrieg_script($session['user']) . $page['html']);
    foreach ($page['navs'] as $nav) addnav($nav[0], $nav[1], true);
    foreach ($page['links'] as $link) addnav('', $link);
    foreach ($page['news'] as $news) addnews($news);
    foreach ($page['log'] as $line) wuerfelkrieg_call('debuglog', array($line));
    foreach ($page['mails'] as $mail) wuerfelkrieg_call('systemmail', $mail);
    page_footer();
}

// Calls a function if the server has it. 1.x and NB-Core keep some in files of their own.
function wuerfelkrieg_call($function, $arguments) {
    if (!function_exists($function) && is_file("lib/$function.php")) require_once "lib/$function.php";
    if (function_exists($function)) call_user_func_array($function, $arguments);
}

// One of the settings' texts, in the server's charset.
function wuerfelkrieg_text($name) {
    $settings = wuerfelkrieg_settings();
    $text = html_entity_decode(rawurldecode($settings[$name]), ENT_NOQUOTES, wuerfelkrieg_charset());
    return wuerfelkrieg_harmless(rawurlencode($text), 300, false);
}

function wuerfelkrieg_getmoduleinfo() {
    $places = '';
    foreach (array('inn', 'darkhorsegame', 'village') as $place) $places .= ",$place," . wuerfelkrieg_text($place);
    return array(
        'name' => 'Wuerfelkrieg',
        'author' => 'Morpheus aka Apollon',
        'version' => '4.0',
        'category' => 'Darkhorse Game',
        'download' => '',
        'settings' => array(
            'Wuerfelkrieg,title',
            'place' => wuerfelkrieg_text('place') . ",enum$places|inn",
            'table' => wuerfelkrieg_text('table') . ',string,50|',
        ),
    );
}

function wuerfelkrieg_install() {
    foreach (array('inn', 'darkhorsegame', 'village') as $hook) module_addhook($hook);
    return true;
}

function wuerfelkrieg_uninstall() {
    return true;
}

function wuerfelkrieg_dohook($hook, $args) {
    global $session;
    if ($hook !== get_module_setting('place')) return $args;
    if ($hook === 'darkhorsegame') $session['wuerfelkrieg_tavern'] = appendlink($args['return'], 'op=oldman');
    if ($hook === 'inn') addnav('Things to do');
    if ($hook === 'village') {
        tlschema($args['schemas']['tavernnav']);
        addnav($args['tavernnav']);
        tlschema();
    }
    $table = urlencode(trim((string) get_module_setting('table')));
    // Not as entities: if the hotkey is taken, NB-Core would look for another inside one.
    addnav(wuerfelkrieg_text('play'), 'runmodule.php?module=wuerfelkrieg' . ($table === '' ? '' : "&table=$table"), true);
    return $args;
}

function wuerfelkrieg_run() {
    global $session;
    $place = get_module_setting('place');
    if ($place !== 'darkhorsegame') wuerfelkrieg_main($place === 'village' ? 'village.php' : 'inn.php');
    // The tavern moves about. After a new login, the forest takes up the event where it was left.
    else wuerfelkrieg_main(isset($session['wuerfelkrieg_tavern']) ? $session['wuerfelkrieg_tavern'] : 'forest.php');
}

// The only script on the game's pages: a double tap acts once, and buttons get hotkeys. It is
// taps.js and linked.js without their comments, since LoGD stores every page that it shows.
function wuerfelkrieg_script($user) {
    $script = <<<TAPS
//
//
(() => {
  const frame = document.currentScript?.closest(".wk-frame");
  const root = frame ?? document.documentElement;
  if (root.wkGuardsTaps || !root.isConnected) return;
  root.wkGuardsTaps = true;
  root.setAttribute("data-wk-taps", "");
  const DOUBLE_TAP_MS = 400;
  const ARRIVAL_MS = 1000;
  const LAYOUT_SETTLES_MS = 500;
  const LONGEST_WAIT_MS = 15000;
  const SAME_SPOT_PX = 40;
  const BUTTON = "button:not([type=button]), input[type=submit]";
  const CONTROL = BUTTON + ", a[href]:not([href^='#'])";
  const SWITCH = "input[type=checkbox], summary";
  const GUARDED = "[data-wk-guarded], a[href*='op=finish'], .delete-confirmation [type=submit]";
  let last, lastSwitch;
  function recall() {
    try {
      return JSON.parse(sessionStorage.getItem("wk-last-tap"));
    } catch {
      return last;
    }
  }
  function remember(tap) {
    last = tap;
    try {
      sessionStorage.setItem("wk-last-tap", JSON.stringify(tap));
    } catch {}
  }
  last = recall();
  let isSpotKnown = document.readyState === "loading" && last?.page === document.referrer;
  function isSameSpot(tap, first) {
    if (tap.key || first.key) return tap.key === first.key;
    return Math.hypot(tap.x - first.x, tap.y - first.y) < SAME_SPOT_PX;
  }
  const places = new WeakMap();
  const fades = new WeakMap();
  const isArriving = (control) => fades.get(control)?.currentTime < ARRIVAL_MS;
  let watchUntil = 0;
  let isWatching = false;
  const isGuarded = (control) =>
    root.contains(control) ? control.matches(GUARDED) : isSpotKnown && last.isOurs;
  function isUnderFinger(control, box) {
    if (!isSpotKnown) return true;
    if (last.key === "Enter") return control === document.activeElement;
    if (last.key) return last.key === control.dataset.key;
    const x = Math.max(box.left, Math.min(last.x, box.right));
    const y = Math.max(box.top, Math.min(last.y, box.bottom));
    return isSameSpot({ x, y }, last);
  }
  function look(onMoved) {
    for (const control of document.querySelectorAll(CONTROL)) {
      if (!isGuarded(control)) continue;
      const box = control.getBoundingClientRect();
      const place = box.width && !control.closest("details:not([open])") && box.x + " " + box.y;
      if (place && place !== places.get(control)) onMoved?.(control, box);
      places.set(control, place);
    }
  }
  function fadeIn(control, box) {
    if (control.disabled || isArriving(control) || !isUnderFinger(control, box)) return;
    const timing = { id: "wk-arriving", duration: ARRIVAL_MS, easing: "ease-in" };
    const fade = control.animate({ opacity: 0.3, offset: 0 }, timing);
    fades.set(control, fade);
    control.setAttribute("aria-disabled", "true");
    fade.finished.then(() => control.removeAttribute("aria-disabled"));
  }
  function watch() {
    watchUntil = performance.now() + LAYOUT_SETTLES_MS;
    if (isWatching) return;
    isWatching = true;
    requestAnimationFrame(function step() {
      look(fadeIn);
      if (document.readyState === "loading") watch();
      isWatching = performance.now() < watchUntil;
      if (isWatching) requestAnimationFrame(step);
    });
  }
  watch();
  root.addEventListener("wk-changed", watch);
  function tapOf(event) {
    const key = event.isTrusted ? !event.detail && "Enter" : event.target.dataset?.key;
    const time = Date.now() - (performance.now() - event.timeStamp);
    const page = location.href.split("#")[0];
    return { x: event.clientX, y: event.clientY, key, time, page, isOurs: root.contains(event.target) };
  }
  function isDoubleTap(tap, switched) {
    const first = recall();
    if (!tap.isOurs || !first?.isOurs || Math.abs(tap.time - first.time) > DOUBLE_TAP_MS) return false;
    return first.isSwitch ? switched === lastSwitch : isSameSpot(tap, first);
  }
  function isTooEarly(tap, control) {
    if (isWatching) look(fadeIn);
    return isArriving(control) && ((last && isSameSpot(tap, last)) || !(isSpotKnown || tap.key));
  }
  function onClick(event) {
    const tap = tapOf(event);
    const control = event.target.closest(CONTROL);
    const switched = event.target.closest(SWITCH);
    if (isDoubleTap(tap, switched) || isTooEarly(tap, control)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (control || switched) {
      lastSwitch = switched;
      remember({ ...tap, isSwitch: Boolean(switched) });
      isSpotKnown = true;
      look();
      watch();
    }
  }
  addEventListener("click", onClick, true);
  if (frame) {
    new MutationObserver((changes, observer) => {
      if (frame.isConnected) return;
      removeEventListener("click", onClick, true);
      observer.disconnect();
    }).observe(document, { childList: true, subtree: true });
  }
  root.addEventListener("keydown", (event) => {
    const presses = event.key === "Enter" || (event.key === " " && event.target.matches(BUTTON));
    if (event.repeat && presses && !event.target.matches("textarea")) event.preventDefault();
  }, true);
  const busy = new Set();
  (frame ?? window).addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (event.defaultPrevented || form.method !== "post") return;
    if (busy.has(form)) return event.preventDefault();
    busy.add(form);
    button?.setAttribute("aria-busy", "true");
    const dimmed = button?.animate({ opacity: 0.55 }, { duration: 100, fill: "forwards" });
    const release = () => {
      clearTimeout(patience);
      removeEventListener("pageshow", release);
      busy.delete(form);
      button?.removeAttribute("aria-busy");
      dimmed?.cancel();
    };
    const patience = setTimeout(release, LONGEST_WAIT_MS);
    if (document.readyState === "complete") addEventListener("pageshow", release);
  });
})();

TAPS;
    if (!isset($user['prefs']) || !is_array($user['prefs']) || empty($user['prefs']['nohotkeys'])) $script .= <<<HOTKEYS
document.addEventListener("keydown", (event) => {
  const isModified = event.ctrlKey || event.altKey || event.metaKey;
  const isTyping = event.target.closest("input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]");
  if (isModified || isTyping || !/^[a-z0-9]$/i.test(event.key)) return;
  const button = document.querySelector(".wk [data-key='" + event.key.toLowerCase() + "']");
  if (button || event.repeat) event.preventDefault();
  if (button && !event.repeat) button.click();
});

HOTKEYS;
    return "<script>$script</script>";
}

if (basename(dirname(__FILE__)) !== 'modules') {
    require_once 'common.php';
    wuerfelkrieg_main('');
}
