<?php
require_once 'common.php';
$session['user']['newday'] = 0;
page_header('New day');
addnav('Continue', preg_replace('/[?&]c=[\d-]+/', '', $session['user']['restorepage']));
page_footer();
