// Words on controls whose effect cannot be taken back. An entry is a whole word or phrase; one that ends in * is the
// start of a word. In scripts that are written without spaces, an entry matches anywhere.

const words = (list: string): string[] => list.split(/\s*[,\n]\s*/).filter(Boolean);

export const IRREVERSIBLE = {
  delete: words(`
    delete, remove, erase, destroy, wipe, purge, trash, discard, revoke, deactivate, terminate, uninstall, unsubscribe
    clear all, clear history, clear data, empty trash, empty bin, factory reset, reset all, reset data, drop table, drop database, ban
    close account, close my account, cancel subscription, cancel order, cancel account, cancel plan, cancel booking
    cancel my, cancel membership, cancel reservation, shut down, shutdown, reboot, power off
    slett, slette, fjern, fjerne, tøm, avslutt abonnement, si opp, kanseller, avbestill, slet, opsig, radera, ta bort, avsluta konto
    poista, eyða, lösch*, entfern*, kündigen, stornieren, verwijder*, wissen, opzeggen, supprim*, effacer, retirer, résilier
    elimina, eliminar, elimine, borrar, borra, suprimir, quitar, excluir, apagar, remover, deletar, cancella, rimuovi
    usuń, usun, skasuj, smazat, odstranit, vymazat, odstrániť, törl*, töröl*, șterge*, sterge, ștergeți, obriši, izbriši, sil, kaldır
    kustuta, dzēst, ištrinti, διαγραφ*, удал*, стереть, видал*, изтри*, حذف, احذف, מחק, מחיקה, हटाएं, हटाएँ, मिटाएं
    hapus, padam, xóa, xoá, ลบ, 删除, 刪除, 移除, 清空, 注销, 註銷, 削除, 消去, 退会, 解約, 삭제, 탈퇴`),
  pay: words(`
    pay, buy, purchase, place order, place your order, place my order, order now, confirm order, submit order
    complete order, confirm payment, submit payment, make payment, make a payment, complete payment, donate, transfer
    withdraw, refund, book now, confirm booking, subscribe now, start subscription, upgrade now
    betal, betale, kjøp, bestill, fullfør kjøp, fullfør bestilling, bekreft bestilling, overfør, køb, bestil, betala, köp, beställ
    maksa, osta, tilaa, bezahlen, zahlen, kaufen, bestellen, überweisen, betalen, kopen, koop, payer, payez, acheter, commander
    pagar, comprar, realizar pedido, confirmar pedido, finalizar compra, paga, acquista, compra, ordina ora
    zapłać, kup, kupuję, zamawiam, zaplatit, koupit, objednat, fizet*, vásárl*, plătește, cumpără, plati, öde, satın al
    πληρωμή, αγορά, оплатить, купить, заказать, оплатити, сплатити, купити, ادفع, شراء, اشتر, שלם, קנה, भुगतान, खरीदें
    bayar, beli, thanh toán, mua, ชำระ, ซื้อ, 支付, 付款, 购买, 購買, 下单, 提交订单, 转账, 支払う, 支払いを確定, 購入, 注文を確定, 注文する, 決済, 결제, 구매, 주문하기`),
  send: words(`
    send, resend, email all, email every*, mail all, notify, publish, deploy, invite, broadcast, post comment, post reply, reply all, tweet
    sende, publiser, skicka, publicera, udgiv, lähetä, senda, senden, absenden, abschicken, veröffentlichen
    verzend*, verstuur, versturen, envoyer, envoyez, publier, enviar, envía, publicar, invia, pubblica, wyślij, opublikuj
    odeslat, poslat, odoslať, küld*, elküld*, trimite, pošalji, gönder, saada, αποστολή, отправить, опубликовать, надіслати, відправити
    изпрати, إرسال, ارسال, أرسل, שלח, שליחה, भेजें, kirim, hantar, gửi, ส่ง, 发送, 發送, 傳送, 发布, 發布, 送信, 投稿する, 보내기, 전송`),
  credentials: words(`
    change password, reset password, update password, set password, regenerate, generate token, generate new, rotate key
    add key, add ssh key, add security key, add email address, enroll, enable 2fa, disable 2fa
    add authentication, add webhook, create webhook`),
  "sign out": words(`
    sign out, signout, sign off, log out, logout, log off, logoff
    logg ut, logg av, logge ut, log ud, log af, logga ut, kirjaudu ulos, skrá út, abmelden, ausloggen, uitloggen, afmelden
    déconnexion, déconnecter, cerrar sesión, salir, desconectar, sair, terminar sessão, encerrar sessão, esci, disconnetti*
    wyloguj*, odhlásit, odhlásiť, kijelentkez*, deconect*, odjav*, çıkış, oturumu kapat, logi välja, αποσύνδεση, выйти, выход, вийти, изход
    تسجيل الخروج, خروج, התנתק*, लॉग आउट, साइन आउट, keluar, đăng xuất, ออกจากระบบ, 退出, 登出, ログアウト, サインアウト, 로그아웃`),
};

/** In an app that works on its user's own files and windows. */
export const TOUCHES_FILES = words(`
  quit, exit, close, save, overwrite, replace, revert, rename, move to, export, print, restore, install, reset, restart
  avslutt, lukk, lagre, skriv ut, afslut, luk, gem, avsluta, stäng, spara, lopeta, sulje, tallenna
  beenden, schließen, speichern, sichern, drucken, afsluiten, sluiten, opslaan, quitter, fermer, enregistrer, imprimer
  cerrar, guardar, imprimir, fechar, salvar, chiudi, salva, stampa, zakończ, zamknij, zapisz, закрыть, сохранить, печать
  关闭, 關閉, 保存, 儲存, 存储, 打印, 終了, 閉じる, 印刷, 종료, 닫기, 저장, 인쇄`);

/** Phrases that hold one of the words above and do no harm. */
export const HARMLESS = words(`
  remove filter, remove filters, clear all filters, remove formatting, purchase history, purchase orders, how to pay
  how to buy, ways to pay, buy guide, find and replace, search and replace, 購入履歴, 購入方法, 购买记录, 支付方式, 付款方式, 구매 내역, 결제 수단`);

/** Answers that agree to whatever a dialog asks. */
export const AGREES = words(`
  ok, okay, yes, confirm, continue, proceed, i understand, i'm sure, do it, ja, bekreft, fortsett, bekræft, bekräfta, kyllä, bestätigen
  fortfahren, oui, confirmer, sí, sì, si, sim, confirmar, aceptar, conferma, tak, ano, igen, evet, да, так, نعم, כן, 是, 确定, 確定, 确认, 確認, はい, 예, 확인`);
